#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_cuda_13
fixtures main
build() {
  compile kernel.cu 'template <class T> __global__ void fill(T *p) { *p = 42; } template __global__ void fill<int>(int *);' "$@"
  compile user.cu '#include "check.h"
    template <class T> __global__ void fill(T *);
    extern "C" int first() { return expect([](int *p) { fill<<<1, 1>>>(p); }, 1, 42); }' -I"$sources" "$@"
  archive kernel.a kernel.o
  links -shared --cudald-runtime=shared kernel.o -o libkernel.so
}
for holder in kernel.o kernel.a ./libkernel.so; do
  build --device-entity-has-hidden-visibility=false
  links -shared user.o $holder
  says 'fill<int>(int*)' $holder '[allow=undefined-name]'
  refuses main.o user.o $holder
  says 'fill<int>(int*)' $holder
  read -ra options <<<"$(advice '-static[^,]*')"
  build "${options[@]}"
  links main.o user.o $holder
  not contains kernel <messages
  launches fill
done
