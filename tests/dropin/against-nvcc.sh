#!/usr/bin/env bash
# SEED and ROUNDS choose another or a longer run.
. "$(dirname "$0")/../common.bash"

compare() {
  cd "$(mktemp -d -p "$work")"
  fixtures callee stock-sort-plain stock-templates-{plain,debug,lines,lto,ptx} \
    stock-{tile,constants,managed,scratch,printing,virtuals}-{plain,debug,lto,whole} \
    {stock,partner}-{weak,classes,beside}-plain stock-mixed-plain partner-mixed-whole {stock,partner}-later-later
  [[ -z $ROUNDS ]] || fixtures stock-sort-{debug,lto,whole} {stock,partner}-{weak,classes}-{debug,ptx} \
    stock-{tile,constants,managed,scratch,printing,virtuals}-{lines,ptx}
  # shellcheck disable=SC2046
  python3 "$tests/tools/oracle.py" "${SEED:-1}" "${ROUNDS:-26}" "$lib" $(linkers)
}
with_each_toolkit compare
