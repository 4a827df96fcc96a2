#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee
nvcc_dlink dlink.o caller.o callee.o
line=(main.o caller.o callee.o dlink.o -L"$lib" -lcudart_static -lstdc++ "-Wl,--trace")
for linker in $(linkers); do
  cc -fuse-ld="$linker" "${line[@]}" -o want >want.out
  CUDALD_TOOLKIT=nowhere links -fuse-ld="$linker" "${line[@]}" >got.out
  is_quiet
  cmp want app
  diff <(sort want.out) <(sort got.out)
done
