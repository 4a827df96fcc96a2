#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee
nvcc -arch=sm_80 -dlink caller.o callee.o -o dlink.o 2>/dev/null
links main.o caller.o callee.o dlink.o
says sm_80
launches apply_first
