#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main
compile one.cu '__constant__ char one[40000]; __global__ void first(int *p) { *p = one[*p]; }' -dc
compile two.cu 'extern __constant__ char one[40000]; __constant__ char two[40000];
  __global__ void second(int *p) { *p = two[one[*p]]; } extern "C" int first() {}' -dc
refuses main.o one.o two.o
says 'the device link failed: nvlink exited' 'too much global constant data'
