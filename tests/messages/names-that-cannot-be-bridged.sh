#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main whole_cxx
refuses --cudald-strict main.o whole_cxx.o
says 'extern "C"' whole_cxx.o strict
try() {
  compile gpu.cu "$1"
  refuses main.o gpu.o
  says 'cannot be bridged' gpu.o "$2"
}
try 'int first(int) { return 0; } int first(float) { return 0; }' 'first(int) and first(float)'
try '__global__ void first() {}' 'kernel'
try '__device__ int first() { return 0; }' '__device__ function'
try 'int first(int &x) { return x; }' 'types that C lacks'
