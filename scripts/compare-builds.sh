#!/usr/bin/env bash
# Compares the processor time of a first release build of the last commit with that of release 0.1.0.
# They are built at once, each on one core, so that a machine whose speed drifts slows both alike.
set -euo pipefail
cd "$(dirname "$0")/.."

commits=(00f288b HEAD)
most=0.8
unset CARGO_TARGET_DIR
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$scratch"' EXIT

for commit in "${commits[@]}"; do
    mkdir "$scratch/$commit"
    git archive "$commit" | tar --extract --directory "$scratch/$commit"
    cargo fetch --quiet --locked --manifest-path "$scratch/$commit/Cargo.toml"
done
builds=()
for commit in "${commits[@]}"; do
    /usr/bin/time --format '%U %S' --output "$scratch/$commit.time" \
        cargo build --quiet --release --frozen --jobs 1 --manifest-path "$scratch/$commit/Cargo.toml" &
    builds+=($!)
done
for build in "${builds[@]}"; do
    wait "$build"
done
paste "$scratch/${commits[0]}.time" "$scratch/${commits[1]}.time" | awk -v most="$most" '{
    old = $1 + $2; new = $3 + $4
    printf "%.0f s to %.0f s: %.2f times (under %s)\n", old, new, new / old, most
    exit new / old >= most
}'
