#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs ld.lld
fixtures main caller callee unwanted
links -fuse-ld=lld main.o -Wl,--start-lib unwanted.o callee.o caller.o -Wl,--end-lib
launches apply_first
