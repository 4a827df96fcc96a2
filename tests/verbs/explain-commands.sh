#!/usr/bin/env bash
# The commands make a working program with no cudald on PATH.
. "$(dirname "$0")/../common.bash"

fixtures main main_both caller caller2 callee nested2 whole_cxx caller_lto callee_lto
replay() {
  cudald --explain "$@" -o app >commands 2>messages
  rm -f app
  PATH=${PATH//$prefix\/bin:/} sh -e commands || fail "$(cat commands)"
  launches apply_first
}
archive 'my gpu.a' caller.o callee.o
nvcc_dlink dlink.o caller.o callee.o
archive prelinked.a caller.o callee.o dlink.o
ld -r caller.o callee.o dlink.o -o merged.o
replay -DBOTH -lcudart 'my gpu.a' "$sources/main.c" nested2.o -Wl,--gc-sections
replay main.o whole_cxx.o
replay main.o caller_lto.o callee_lto.o
replay main_both.o caller2.o -Wl,--whole-archive,prelinked.a,--no-whole-archive
replay main_both.o caller2.o merged.o
replay nvcc -arch=sm_90 main.o caller.o callee.o
grep -q 'needs no repair' commands
replay nvcc main.o caller.o callee.o
