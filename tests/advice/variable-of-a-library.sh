#!/usr/bin/env bash
# The library's device code is closed, and CUDA 13 hides its variable too. One message has both fixes.
. "$(dirname "$0")/../common.bash"

needs_cuda_13
fixtures main
build() {
  compile store.cu '__device__ int stored = 21; __device__ int twice(int x) { return 2 * x; }' -rdc=true "$@"
  compile reader.cu 'extern __device__ int stored; void get(int *to) { cudaMemcpyFromSymbol(to, stored, 4); }' -rdc=true "$@"
  probe first 'extern __device__ int stored; __device__ int twice(int);' '*cell = twice(stored)' "$@"
}
build
nvcc_shared libstore.so store.o
refuses main.o first.o reader.o -L. -lstore
says 'libstore.so also hides stored' --cudald-device-link=off
option=$(grep -om 1 -- '--device-entity[^ ]*' messages)

# Device code alone can use a hidden variable.
refuses main.o first.o -L. -lstore
says 'device variable stored'
not contains 'no object or static library|also hides' <messages
links -shared --cudald-device-link=off store.o -o libstore.so
links main.o first.o -L. -lstore
launches first_kernel

build "$option"
links -shared --cudald-device-link=off store.o -o libstore.so
links main.o first.o reader.o -L. -lstore
is_quiet
launches first_kernel
