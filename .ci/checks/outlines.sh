#!/usr/bin/env bash
# The map's outlines are what the script makes from Natural Earth. The full names of countries come
# from Node and vary with its release, so they are left out of the comparison.
set -euo pipefail
shapes() { sed 's/"names":\[[^]]*\]//'; }
cmp <(node scripts/outlines.js | shapes) <(shapes <src/catalogue/atlas/outlines.json)

# So are its regions, inland borders, rivers and lakes.
if [[ -z ${NATURAL_EARTH:-} ]] && ! command -v micromamba >/dev/null; then
    echo "Not checked: regions.json and details.json need micromamba, or shapefiles in NATURAL_EARTH." >&2
    exit
fi
made=$(mktemp -d)
trap 'rm -r "$made"' EXIT
scripts/regions.sh "$made"
for name in regions.json details.json; do
    cmp "$made/$name" "src/catalogue/atlas/$name"
done
