#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee
open_library caller caller.o
open_library callee callee.o
for linker in $(linkers); do
  # Only device code needs libcallee.
  links -fuse-ld="$linker" -Wl,--as-needed,--gc-sections main.o -L. -lcaller -lcallee
  is_quiet
  depends_on callee
  launches apply_first
done

links main.o caller.o -L. -lcallee
is_quiet
launches apply_first
archive gpu.a callee.o
links main.o -L. -lcaller gpu.a
is_quiet
launches apply_first

echo 'INPUT(AS_NEEDED(libcaller.so libcallee.so))' >libboth.so
links main.o -L. -lboth
launches apply_first
rm libboth.so

links nvcc -arch=sm_90 main.o -L. -lcaller -lcallee
launches apply_first
links nvcc -arch=sm_90 main.o caller.o -L. -lcallee
launches apply_first
explains main.o -L. -lcaller -lcallee
launches apply_first
