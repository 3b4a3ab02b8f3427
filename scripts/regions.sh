#!/usr/bin/env bash
# Makes the map's regions.json and details.json in a folder, by default their own. Natural Earth's
# shapefiles come from the Cartopy project's package on conda-forge (200 MB), unless NATURAL_EARTH
# names a folder that has them under cultural/ and physical/.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ -z ${NATURAL_EARTH:-} ]]; then
    package=$PWD/target/natural-earth
    NATURAL_EARTH=$package/share/cartopy/shapefiles/natural_earth
    [[ -d $NATURAL_EARTH ]] ||
        micromamba create --yes --quiet --no-deps --prefix "$package" --channel conda-forge cartopy_offlinedata=0.25.0
fi
node scripts/regions.js "$NATURAL_EARTH" "${1:-src/catalogue/atlas}"
