#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee
archive libmain.a main.o
archive libgpu.a caller.o callee.o
links libgpu.a libmain.a
launches apply_first
