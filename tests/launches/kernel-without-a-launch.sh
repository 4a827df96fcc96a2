#!/usr/bin/env bash
# Neither kernel is known to nvcc as one that the host uses.
. "$(dirname "$0")/../common.bash"

compile hidden.cu 'extern "C" __global__ void hidden(int *p) { *p = 42; }' -dc
common='#include "check.h"
  #include <cuda.h>
  __global__ void own(int *) {}
  void launch(int *p);
  int main() { return expect([](int *p) { own<<<1, 1>>>(p); launch(p); }, 1, 42); }'
compile plain.cu "$common"' extern "C" void hidden(int *);
  void launch(int *p) { void *all[] = {&p}; cudaLaunchKernel((void *)hidden, 1, 1, all); }' -dc -I"$sources"
compile by_name.cu "$common"' void launch(int *p) { void *all[] = {&p}; cudaFunction_t f; CUmodule m;
  cudaGetFuncBySymbol(&f, (void *)own); cuFuncGetModule(&m, f);
  if (!cuModuleGetFunction(&f, m, "hidden")) cuLaunchKernel(f, 1, 1, 1, 1, 1, 1, 0, 0, all, 0); }' -dc -I"$sources"
for user in plain.o by_name.o; do
  links $user hidden.o
  is_quiet
  has_code 90 hidden
  if has_gpu; then starts; fi
  nvcc_dlink dlink.o $user hidden.o
  links $user hidden.o dlink.o
  says "it left out hidden, which $user uses"
  has_code 90 hidden
  if has_gpu; then starts; fi
done
