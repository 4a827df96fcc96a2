#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee callee_stale
archive with.a caller.o callee_stale.o
archive without.a caller.o
for linker in $(linkers); do
  links -fuse-ld="$linker" main.o without.a callee.o -o want
  links -fuse-ld="$linker" main.o with.a callee.o
  cmp <(readelf -x .nv_fatbin want) <(readelf -x .nv_fatbin app)
done
launches apply_first
