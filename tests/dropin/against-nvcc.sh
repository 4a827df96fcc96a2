#!/usr/bin/env bash
# SEED and ROUNDS choose another or a longer run.
. "$(dirname "$0")/../common.bash"

fixtures callee stock-sort-plain stock-templates-{plain,debug,lines,lto,ptx} \
  stock-{tile,constants,managed,scratch,printing,virtuals}-{plain,debug,lto,whole}
[[ -z $ROUNDS ]] || fixtures stock-sort-{debug,lto,whole} stock-{tile,constants,managed,scratch,printing,virtuals}-{lines,ptx}
# shellcheck disable=SC2046
python3 "$tests/tools/oracle.py" "${SEED:-1}" "${ROUNDS:-32}" "$lib" $(linkers)
