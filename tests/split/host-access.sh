#!/usr/bin/env bash
# The host may reach a variable through any module's copy, if it has any use for it at all.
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
has_images 2
launches first_kernel second_kernel
probe second 'inline __device__ int level; static inline void *never_called() { return &level; }' '*cell = 42'
links main_both.o first.o second.o
has_images 2
probe second 'inline __device__ int level; void *table[] = {&level};' '*cell = 42'
links main_both.o first.o second.o
has_images 1
links -shared first.o second.o -o libgpu.so
holds .nv_fatbin sm_90 libgpu.so
