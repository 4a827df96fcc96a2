#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee
mkdir a b
cp caller.o a/same.o
cp callee.o b/same.o
ar qcs same.a a/same.o b/same.o
ar rcsT a/thin.a a/same.o b/same.o
ar rcsT nested.a same.a
archive libgpu.rlib caller.o callee.o
echo 'GROUP ( same.a )' >libscript.so
for input in same.a a/thin.a nested.a -l:libgpu.rlib -lscript -Wl,--whole-archive,same.a,--no-whole-archive; do
  links main.o -L. "$input"
  starts
done
rm libscript.so
launches apply_first
