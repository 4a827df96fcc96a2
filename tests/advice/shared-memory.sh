#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main
part() {
  compile part.cu "__shared__ volatile int more[$1];
    __device__ int part(int at) { more[at] = 42; __syncthreads(); return more[0]; }" -rdc=true
  archive libpart.a part.o
}
probe first '__device__ int part(int);' '__shared__ volatile int own[8192]; own[*cell] = 0; *cell = part(own[0])'
part 6144
refuses main.o first.o libpart.a
says 'first_kernel(int*) in first.o' 'first.o has 32.0 KiB' 'libpart.a(part.o) has 24.0 KiB' 'limit is 48.0 KiB'
part 4096
links main.o first.o libpart.a
is_quiet
launches first_kernel

# The other fix keeps the sizes.
compile first.cu '#include "check.h"
  __device__ int part(int);
  __global__ void first_kernel(int *cell) { extern __shared__ volatile int own[]; own[8191] = 0; *cell = part(own[8191]); }
  extern "C" int first() {
    cudaFuncSetAttribute(first_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 32768);
    return expect([](int *cell) { first_kernel<<<1, 1, 32768>>>(cell); }, 0, 42); }' -rdc=true -I"$sources"
part 6144
links main.o first.o libpart.a
is_quiet
launches first_kernel
