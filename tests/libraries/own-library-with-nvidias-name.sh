#!/usr/bin/env bash
# A library is NVIDIA's by what it holds.
. "$(dirname "$0")/../common.bash"

compile main.c 'int start(void); int main(void) { return start(); }'
compile own.c 'int start(void) { return cuInit(0); } void cuHelper(void) {}'
mkdir own
archive own/libcuda.a own.o
links main.o own/libcuda.a
depends_on cuda
links main.o -Lown -lcuda
depends_on cuda

compile wrapper.c 'int cudaStart(void) { return cudaFree(0); } int start(void) { return cudaStart(); }'
archive own/libcudart.a wrapper.o
links main.o own/libcudart.a
nm app | contains ' cudaFree$'

compile blas.c 'int start(void) { return cublasCreate_v2(0); }'
cc -shared blas.o -o own/libcublas.so
needs_library cublas.so
links main.o "$work/own/libcublas.so"
readelf -d app | contains 'NEEDED.*libcublas\.so\.[0-9]'
