#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee unwanted
archive gpu.a caller.o callee.o unwanted.o
not nvcc -arch=sm_90 main.o gpu.a -o app
links nvcc -arch=sm_90 main.o gpu.a
is_quiet
launches apply_first
