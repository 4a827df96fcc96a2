#!/usr/bin/env bash
# The order of the modules decides where the constants go. With -O, gcc reverses their list.
. "$(dirname "$0")/../common.bash"

compile main.c 'int main(void) {}'
for n in 1 2 3; do
  compile m$n.cu "__constant__ int table${n}[$n] = {$n}; __global__ void read$n(int *p) { *p = table${n}[*p]; }
    void launch$n() { read$n<<<1, 1>>>(0); }" -rdc=true
done
for order in 'm2.o m3.o m1.o' 'm3.o m1.o m2.o' '-O2 m3.o m1.o m2.o'; do
  # shellcheck disable=SC2086
  nvcc_dlink dlink.o $order
  ld -r dlink.o m?.o -o merged.o
  archive gpu.a m?.o dlink.o
  for input in merged.o -Wl,--whole-archive,gpu.a,--no-whole-archive; do
    leaves_alone c++ main.o "$input" -L"$lib" -lcudart_static
    is_quiet
  done
done
