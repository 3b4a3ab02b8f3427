#!/usr/bin/env bash
# The integration tests of each release are a program written against it, and must still compile.
set -euo pipefail

releases=(00f288b)
folder=tests/as_released
trap 'rm -rf "$folder"' EXIT
for release in "${releases[@]}"; do
    rm -rf "$folder" && mkdir "$folder"
    git archive "$release:tests/ludarium" | tar --extract --touch --directory "$folder"
    cargo check --locked --test as_released
done
