#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures whole_no_pic
for linker in $(linkers); do
  refuses -fuse-ld="$linker" -shared whole_no_pic.o
  says 'whole_no_pic.o is not position-independent' '-Xcompiler -fPIC'
done
fixtures main
compile fixed.cu '__device__ int counter; extern "C" void *first() { return (void *)&counter; }' -Xcompiler -fno-pic
refuses -pie main.o fixed.o
says 'fixed.o is not position-independent' '(PIE)'
not contains 'shared library' <messages
links "$(advice '-no-pie')" main.o fixed.o
