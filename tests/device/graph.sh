#!/usr/bin/env bash
# SEED and ROUNDS choose another or a longer run.
. "$(dirname "$0")/../common.bash"

export EXPECTED_STATUS=77
if has_gpu; then EXPECTED_STATUS=0; fi
# shellcheck disable=SC2046
python3 "$tests/tools/graph.py" "${SEED:-1}" "${ROUNDS:-24}" $(linkers)
