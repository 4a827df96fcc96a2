#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_gpu
example=$root/examples/dynamic-parallelism
nvcc -arch=sm_80 -dc "$example/count.cu"
links "$example/main.c" count.o
./app | contains 'launched 128 children'
