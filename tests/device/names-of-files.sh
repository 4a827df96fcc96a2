#!/usr/bin/env bash
# A module is known by what it holds, whatever its source or its object is called.
. "$(dirname "$0")/../common.bash"

probe entry '__device__ int twice(int);' '*cell = twice(21)'
compile main.c 'int entry(void); int main(void) { return entry(); }'
compile my_cuda_device_runtime.cu '__device__ int twice(int x) { return 2 * x; }' -rdc=true
archive libtwice.a my_cuda_device_runtime.o
links main.o entry.o libtwice.a
is_quiet
launches entry_kernel

needs_cuda_13 # for nvcc -r
for merged in all.obj all; do
  nvcc -arch=sm_90 -r entry.o my_cuda_device_runtime.o -o $merged
  links main.o $merged
  launches entry_kernel
done
strip -x all
links main.o all
launches entry_kernel
