#!/usr/bin/env bash
# Copies are allowed only where it cannot matter which one a module gets.
. "$(dirname "$0")/../common.bash"

fixtures main_both
export CUDALD_SPLIT=always
both() {
  probe first "$2" "$4"
  probe second "$3" "$4"
  links main_both.o first.o second.o
  has_images "$1"
}
same='inline __noinline__ __device__ int get(int *p) { return *p + 42; }'
both 2 "$same" "$same" '*cell = get(cell)'
launches first_kernel second_kernel
both 1 "$same" "${same/42/41}" '*cell = get(cell)'
own='static __device__ int own = 42; inline __noinline__ __device__ int get() { return own++; }'
both 1 "$own" "$own" '*cell = get()'
both 1 'inline __device__ int level = 42;' 'inline __device__ int level = 41;' '*cell = 42'

# A copy takes its memory whether it is used or not.
both 2 'inline __device__ char pool[1024];' 'inline __device__ char pool[1024];' '*cell = 42'
probe first 'inline __device__ char pool[16 << 20];' '*cell = 42 + pool[*cell]'
probe second 'inline __device__ char pool[16 << 20];' '*cell = 42'
links main_both.o first.o second.o
has_images 1

# However many modules have a small one.
for number in {1..8}; do
  compile "idle$number.cu" "inline __device__ char table[200 << 10]; __global__ void idle$number() {}" -rdc=true
done
compile empty.c 'int main(void) { return 0; }'
links empty.o idle?.o
has_images 8
