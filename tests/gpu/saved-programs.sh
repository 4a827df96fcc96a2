#!/usr/bin/env bash
# dropin/against-nvcc leaves its programs in $PROGRAMS, so that a machine with a GPU needs no toolkit
# of their release.
. "$(dirname "$0")/../common.bash"

needs_gpu
[[ $PROGRAMS ]] || skip "PROGRAMS names no folder"
for round in "$PROGRAMS"/*/; do
  install "$round/nvcc" app
  ./app >want || fail "nvcc's program in $round fails"
  [[ -s want ]]
  for program in "$round"*; do
    install "$program" app
    ./app >got || fail "$program fails"
    cmp want got || fail "$program prints '$(cat got)', and nvcc's '$(cat want)'"
  done
done
