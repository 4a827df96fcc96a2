#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_gpu
fixtures cmal
links "$root/examples/vector-add/main.c" cmal.o
./app | contains correctly
