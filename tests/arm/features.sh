#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

use_arm_toolkit
aarch64-linux-gnu-gcc -DBOTH -c "$sources/main.c" -o main_both.o
dc=(nvcc -Xcompiler -fPIC -dc)
"${dc[@]}" -arch=sm_90 -DALONE -DNESTED -DENTRY=second "$sources/caller.cu" -o nested2.o
"${dc[@]}" -arch=sm_90 -DALONE -DCXX_NAME "$sources/caller.cu" -o cxx.o
links aarch64-linux-gnu-gcc main_both.o cxx.o nested2.o --cudald-split=always "${watcher[@]}"
says bridged-names
has_images 2
registers_on_arm apply_first outer_second

"${dc[@]}" -gencode=arch=compute_90,code=lto_90 "$sources"/{caller,callee}.cu
links aarch64-linux-gnu-gcc main.o caller.o callee.o "${watcher[@]}"
is_quiet
registers_on_arm apply_first

"${dc[@]}" -arch=sm_90 -O2 "$sources/callee.cu"
aarch64-linux-gnu-g++ -c -xc++ - -o host.o <<<'int twice(int); int main() { return twice(0); }'
links aarch64-linux-gnu-gcc host.o callee.o
says 'host code calls the __device__ function twice(int)'

# Jetson Orin runs no code of its family's.
"${dc[@]}" -gencode=arch=compute_80,code=sm_80 -gencode=arch=compute_86,code=sm_86 -DALONE "$sources/caller.cu"
refuses aarch64-linux-gnu-gcc main.o caller.o --cudald-gpus=sm_87
says sm_87
"${dc[@]}" -arch=compute_80 -DALONE "$sources/caller.cu"
links aarch64-linux-gnu-gcc main.o caller.o --cudald-gpus=sm_87
has_code 87 apply_first
