#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee
cc -r caller.o callee.o -o want.o
links -r caller.o callee.o -o both.o
cmp want.o both.o
links main.o both.o
launches apply_first
