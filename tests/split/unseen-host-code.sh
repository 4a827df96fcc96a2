#!/usr/bin/env bash
# Host code that nvcc has not listed may reach a variable through any module's copy.
. "$(dirname "$0")/../common.bash"

fixtures main_both
export CUDALD_SPLIT=always
probe first 'inline __device__ int level;' '*cell = 42 + level'
probe second 'inline __device__ int level;' '*cell = 42'
links main_both.o first.o second.o
has_images 2
compile other.cpp 'inline int level; void *address() { return &level; }' -std=c++17
links main_both.o first.o second.o other.o
has_images 1
ld -r second.o main_both.o -o merged.o
links first.o merged.o
has_images 1
launches first_kernel second_kernel
