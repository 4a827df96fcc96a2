#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_gpu
fixtures spmm
links spmm.o
./app | contains correctly
