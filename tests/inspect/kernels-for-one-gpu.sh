#!/usr/bin/env bash
# Code with a suffix is a path that the host chooses. It neither makes a gap nor hides one.
. "$(dirname "$0")/../common.bash"
for_gpus() { for arch; do echo "-gencode=arch=compute_$arch,code=sm_$arch"; done; }
kernels() {
  local codes
  mapfile -t codes < <(for_gpus "${@:3}")
  CODE=${codes[0]} compile "$1.cu" "$2" "${codes[@]:1}"
}
kernels all '__global__ void empty() {} __global__ void work(float *p) { *p = sinf(*p); }' 80 86
kernels hopper '__global__ void hopper() {}' 90a
kernels newer '__global__ void newer() {}' 86 90a
kernels slip '__global__ void slip() {}' 86
library() { c++ -shared "$@" "$lib/libcudart_static.a" -o e.so; }
library all.o hopper.o newer.o
passes --strict --gpus=8.0 e.so
is_stopped wrong-gpu --gpus=9.0 e.so
says '2 kernels have only sm_80, sm_86; the largest is work(float*)'
library all.o hopper.o newer.o slip.o
is_stopped wrong-gpu --gpus=8.0 e.so
says 'slip() has only sm_86'

fixtures main caller_80 callee_80
nvcc -arch=sm_80 main.o caller_80.o callee_80.o -o app
reports '"sm_90" in file["runs_after_compiling"] and "sm_90" not in file["runs_on"]' app
passes --gpus=9.0 app
is_stopped ptx-only --strict --gpus=9.0 app
