#!/usr/bin/env bash
# pandoc formats the sources that a dump brings as typed references, from our BibTeX and CSL-JSON.
set -euo pipefail

dump=../shared/samples/ludii-games-2020.sql
if [[ ! -f $dump ]]; then
    echo "There is no $dump, so the small fixture stands in for it."
    dump=tests/fixtures/dump.sql
fi
python3 tests/readers/references.py "$dump"
