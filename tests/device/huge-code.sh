#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main nested
printf '.section .nv_fatbin,"a"\n.skip 2200000000\n.section .note.GNU-stack\n' | as -o padding.o
for linker in ${HUGE_LINKERS:-bfd}; do
  links -fuse-ld="$linker" main.o nested.o padding.o
  is_quiet
  registers outer_first
  rm app
done
