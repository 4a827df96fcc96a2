#!/usr/bin/env bash
# Whether the other toolkit's headers are in a system folder or only first on PATH.
. "$(dirname "$0")/../common.bash"

needs_cuda_13
needs_extra cuda-12
old=$extras/cuda-12
PATH=$old/bin:$PATH compile kernel.cu '__global__ void k() {}'
echo '#include <cuda_runtime_api.h>
int main(void) { int v; cudaRuntimeGetVersion(&v); return v / 1000 != CUDART_VERSION / 1000; }' >main.c
PATH=$PATH:$old/bin links main.c kernel.o
is_quiet
./app
CUDA_HOME=$old links main.c
is_quiet
./app
is_tidy
