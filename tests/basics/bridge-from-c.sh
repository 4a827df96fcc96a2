#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main whole_cxx
archive libgpu.a whole_cxx.o
for linker in $(linkers); do
  links -fuse-ld="$linker" -L. -lgpu main.o
  says warning 'first()' 'libgpu.a(whole_cxx.o)' 'extern "C"' 'return type'
  starts
done
launches apply_first
