#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_cuda_13
needs_extra cuda-12
fixtures main_both alone2
compile old.c 'int cudaFree(void *); int first(void) { return cudaFree(0); }'
cc -shared old.o -L"$extras/cuda-12/lib" -lcudart -Wl,-rpath,"$extras/cuda-12/lib" -o libold.so
links main_both.o alone2.o -L. -lold
says 'two major versions' 'libold.so brings CUDA 12' 'brings CUDA 13'
