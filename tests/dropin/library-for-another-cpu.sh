#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee
compile narrow.c 'int first(void) { return 1; }' -m32
mkdir archive script wide
archive archive/libgpu.a narrow.o
echo 'OUTPUT_FORMAT(elf32-i386) INPUT(narrow.o)' >script/libgpu.so
archive wide/libgpu.a caller.o callee.o
links main.o -Larchive -Lscript -Lwide -lgpu
not grep cudald messages
launches apply_first
