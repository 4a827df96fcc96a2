#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main_both caller caller2 callee
nvcc_dlink dlink.o caller.o callee.o
archive gpu.a caller.o callee.o dlink.o
ld -r caller.o callee.o dlink.o -o merged.o
archive merged.a merged.o
for input in gpu.a -Wl,--whole-archive,gpu.a,--no-whole-archive merged.o merged.a; do
  links main_both.o caller2.o "$input"
  says 'twice(int)' caller2.o
  launches apply_first apply_second
done
