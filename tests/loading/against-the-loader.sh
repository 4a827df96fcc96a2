#!/usr/bin/env bash
# SEED and ROUNDS choose another or a longer run.
. "$(dirname "$0")/../common.bash"
python3 "$tests/tools/loading.py" "${SEED:-1}" "${ROUNDS:-30}"
