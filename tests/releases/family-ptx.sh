#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_cuda_13
fixtures main
nvcc -gencode=arch=compute_103,code=sm_103 -dc "$sources/caller.cu"
nvcc -gencode=arch=compute_100f,code=compute_100f -dc "$sources/callee.cu"
links main.o caller.o callee.o
is_quiet
has_code 103 apply_first
nvcc -gencode=arch=compute_120,code=sm_120 -dc "$sources/caller.cu"
refuses main.o caller.o callee.o
says compute_100f sm_120
