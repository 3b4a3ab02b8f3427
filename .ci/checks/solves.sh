#!/usr/bin/env bash
# The solves that are too slow for `cargo test` match an independent solver to 1e-8.
set -euo pipefail

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
export LUDARIUM_DATABASE="$folder/ludarium.db"

first_wins() {
    local expected=$1
    shift
    "$LUDARIUM" solve "$@" --json | python3 -c '
import json, sys
found, expected = json.load(sys.stdin)["wins"][0], float(sys.argv[1])
print(f"{sys.argv[2]}: {found:.10f}, against {expected}")
sys.exit(abs(found - expected) >= 1e-8)' "$expected" "$*"
}

first_wins 0.5162011022 royal-game-of-ur --set pieces=3
first_wins 0.5089968782 nyout --set pieces=2 --set spend=as-thrown
