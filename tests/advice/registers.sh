#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main
heavy='__device__ __noinline__ int heavy(volatile int *p) { int a[60], s = 0;
  _Pragma("unroll") for (int i = 0; i < 60; i++) a[i] = p[0];
  _Pragma("unroll") for (int i = 0; i < 60; i++) p[0] = s = s * a[59 - i] + a[i];
  return 42; }'
entry='#include "check.h"
  __device__ int heavy(volatile int *);
  static __global__ void __launch_bounds__(1024, 2) tight(int *p) { *p = heavy(p); }
  extern "C" int first() { return expect([](int *p) { tight<<<1, 1>>>(p); }, 1, 42); }'
compile heavy.cu "$heavy" -dc
compile entry.cu "$entry" -dc -I"$sources"
refuses main.o entry.o heavy.o
says 'heavy(int volatile*) in heavy.o uses more registers' 'in entry.o calls it with a limit of 32'
compile heavy.cu "$heavy" -dc "$(advice '-maxrregcount=[0-9]+')"
links main.o entry.o heavy.o
launches tight

compile heavy.cu "$heavy" -dc -dlto
compile entry.cu "$entry" -dc -dlto -I"$sources"
links main.o entry.o heavy.o
launches tight
