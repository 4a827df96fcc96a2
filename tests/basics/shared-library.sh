#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee
links -shared caller.o callee.o -o libgpu.so
nm -D libgpu.so | not contains 'cudaRegisterLinked|fatbinwrap|cudald'
cc main.o -L. -lgpu -o app
launches apply_first
