#!/usr/bin/env bash
# The shared library exports the member's wrapper, so that name cannot pull the member.
. "$(dirname "$0")/../common.bash"

fixtures main_both caller caller2 callee
nvcc_shared liba.so caller.o callee.o
archive gpu.a callee.o
for linker in $(linkers); do
  links -fuse-ld="$linker" main_both.o caller2.o -L. -la gpu.a
  starts
done
launches apply_first apply_second
