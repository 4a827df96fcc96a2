#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

compile main.cu '__device__ int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
  __global__ void deep(int *p) { *p = fib(*p); } int main() { deep<<<1, 1>>>(nullptr); }' -rdc=true
links main.o
says warning 'stack size' 'deep(int*)'
mv messages miss
links main.o
diff miss messages
links --cudald-nvlink-flags=--suppress-stack-size-warning main.o
is_quiet
