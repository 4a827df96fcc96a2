#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main
compile first.c 'int first(void) { __pgi_cuda_register_fat_binaryA(); return cudaFree(0); }'
refuses main.o first.o
says first.o 'HPC compilers' nvfortran
links -shared first.o
says '[allow=undefined-name]' 'HPC compilers'
shared_library libcudanvhpc.so 'void __pgi_cuda_register_fat_binaryA(void) {}'
links main.o first.o ./libcudanvhpc.so
is_quiet
