#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

own=$cuda
use_arm_toolkit
nvcc -arch=sm_90 -dc -DALONE "$sources/caller.cu"

# The first toolkit on PATH has nothing for aarch64.
PATH=$own/bin:$PATH links aarch64-linux-gnu-gcc main.o caller.o "${watcher[@]}"
registers_on_arm apply_first

# One toolkit for both CPUs, with the folder's name for Jetson.
mkdir -p both/targets
ln -s "$cuda/bin" both
ln -s "$cuda/targets/sbsa-linux" both/targets/aarch64-linux
nvidia_library both/lib64/libcublas.so.13 'void cublasCreate_v2(void) {}'
links aarch64-linux-gnu-gcc main.o caller.o "${watcher[@]}" --cudald-toolkit=both
registers_on_arm apply_first
aarch64-linux-gnu-gcc -w -c -xc - -o blas.o <<<'int main(void) { cublasCreate_v2(); }'
refuses aarch64-linux-gnu-gcc blas.o --cudald-toolkit=both
not grep -q 'wrong format' messages

refuses aarch64-linux-gnu-gcc main.o caller.o --cudald-toolkit="$own"
says 'which is aarch64' 'is for x86-64' targets/sbsa-linux
refuses main.o caller.o --cudald-toolkit="$own"
says 'cudald aarch64-linux-gnu-gcc'

# A run path is for the machine that the sysroot is a copy of.
mkdir -p machine/opt/cuda/lib machine/usr
ln -s /usr/aarch64-linux-gnu machine/usr
cp -L "$lib"/libcudart.so.* machine/opt/cuda/lib
aarch64-linux-gnu-gcc -w -c -xc - -o free.o <<<'int main(void) { cudaFree(0); }'
links aarch64-linux-gnu-gcc --sysroot="$work/machine" free.o --cudald-toolkit=machine/opt/cuda
[[ $(run_path) == /opt/cuda/lib ]]
