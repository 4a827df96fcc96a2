#!/usr/bin/env bash
# Shared memory and uninitialised variables lie in cubin sections that have no bytes in the file.
. "$(dirname "$0")/../common.bash"

fixtures stock-{tile,scratch}-plain
compile main.c 'int run_tile(void), run_scratch(void); int main(void) { return run_tile() | run_scratch(); }'
archive gpu.a stock-*.o
links main.o gpu.a
is_quiet
launches transpose stash fetch
