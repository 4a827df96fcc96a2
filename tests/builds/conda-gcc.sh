#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_extra gcc
fixtures nested
links "$extras/gcc/bin/x86_64-conda-linux-gnu-gcc" "$sources/main.c" nested.o
is_quiet
launches outer_first
