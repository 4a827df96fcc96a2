#!/usr/bin/env bash
# SEED and LINK_LINES choose another or a longer run.
. "$(dirname "$0")/../common.bash"

fixtures whole caller callee
nvcc_dlink dlink.o caller.o callee.o
# shellcheck disable=SC2046
python3 "$tests/tools/differential.py" "${SEED:-1}" "${LINK_LINES:-200}" "$lib" $(linkers)
