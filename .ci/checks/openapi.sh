#!/usr/bin/env bash
# Independent validators check the OpenAPI description, and real replies of every operation against it.
set -euo pipefail
python3 tests/readers/openapi.py
