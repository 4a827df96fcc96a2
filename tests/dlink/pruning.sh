#!/usr/bin/env bash
# It keeps each kernel that nvcc's device link keeps.
. "$(dirname "$0")/../common.bash"

fixtures main alone kernel whole
compile host.c 'int helper(void) { return 0; }'
archive libhost.a host.o
kernels() { python3 "$tests/tools/gpu_code.py" "$1" | grep -F ' .text.' | sort; }
for more in '' host.o libhost.a whole.o '-L. -lhost' -lcudart_static; do
  # shellcheck disable=SC2086
  nvcc_dlink theirs.o alone.o kernel.o $more
  # shellcheck disable=SC2086
  links -dlink alone.o kernel.o $more -o ours.o
  diff <(kernels theirs.o) <(kernels ours.o)
  if [[ $more ]]; then kernels ours.o | contains spare; else kernels ours.o | not contains spare; fi
done
