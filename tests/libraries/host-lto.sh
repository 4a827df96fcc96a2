#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures caller callee unwanted
archive gpu.a caller.o callee.o unwanted.o
needs clang ld.lld
for driver in gcc 'clang -fuse-ld=lld'; do
  $driver -flto -O2 -c "$sources/main.c"
  # shellcheck disable=SC2086
  links $driver -flto gpu.a main.o
  launches apply_first
done
