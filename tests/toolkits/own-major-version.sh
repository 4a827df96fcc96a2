#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_cuda_13
needs_extra cuda-12
old=$extras/cuda-12
PATH=$old/bin:$PATH compile old.cu '__global__ void k() {}
  int main(int n, char **) { int v; if (n > 1) cudaMemPrefetchAsync(0, 0, 0); cudaRuntimeGetVersion(&v); return v / 1000 != 12; }'
PATH=$PATH:$old/bin links old.o
is_quiet
./app
refuses old.o
says 'error: CUDA 12 compiled old.o' 'parameters of cudaMemPrefetchAsync'
leaves_alone c++ old.o -L"$lib" -lcudart -Wl,-rpath,"$lib"
says "CUDA 13's [allow=runtime-version]" 'parameters of cudaMemPrefetchAsync'
PATH=$old/bin:$PATH compile unchanged.cu '__global__ void k() {} int main() { return cudaFree(0); }'
links unchanged.o
says '[allow=runtime-version]'
links old.o --cudald-toolkit="$old"
is_quiet
./app
