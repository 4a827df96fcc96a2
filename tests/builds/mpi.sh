#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs mpicc
fixtures nested
links mpicc "$sources/main.c" nested.o
launches outer_first
