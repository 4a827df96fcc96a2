#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

module() { compile "$1.cu" "$2 __global__ void $1(int *p) { *p = pool + get(); }" -dc -std=c++17 "${@:3}"; }
compile main.c 'int main(void) {}'
both='__device__ int pool; __device__ int get() { return 1; }'
module one "$both"
module two "$both"
archive two.a two.o
refuses main.o one.o -Wl,--whole-archive,two.a,--no-whole-archive
says 'device variable pool is defined more than once' 'device function get() is defined more than once' \
  'one.o and two.a(two.o) define it' 'declare it extern in the others'
not contains nvlink <messages
module two 'extern __device__ int pool; __device__ int get();'
links main.o one.o two.o

for name in one two; do module $name '__device__ int pool; inline __device__ int get() { return 1; }' -dlto; done
refuses main.o one.o two.o
says 'device variable pool is defined more than once' 'one.o and two.o define it'
for name in one two; do module $name 'inline __device__ int pool; inline __device__ int get() { return 1; }' -dlto; done
links main.o one.o two.o
./app
