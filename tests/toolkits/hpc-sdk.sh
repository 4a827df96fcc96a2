#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

mkdir -p sdk/math_libs/1.0/lib64 sdk/compilers/bin
toolkit_tree sdk/cuda/1.0 lib64
rm -f sdk/cuda/1.0/lib64/libcurand*
compile random.c 'void curandCreateGenerator(void) {}'
cc -shared random.o -Wl,-soname,libcurand.so -o sdk/math_libs/1.0/lib64/libcurand.so
cp /bin/true sdk/compilers/bin/nvcc
calls curandCreateGenerator
PATH=$work/sdk/compilers/bin:$PATH links calls.o
[[ $(run_path) == "$work/sdk/math_libs/1.0/lib64" ]]
