#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main
probe first '__device__ int enter(int);' '*cell = 42 + enter(*cell)'
compile even.cu '__device__ int odd(int); __device__ int enter(int n) { return odd(n + 3); }
  __device__ int even(int n) { volatile int keep[50]; keep[n] = 0; return n ? odd(n - 1) + keep[n] : 0; }' -rdc=true
compile odd.cu '__device__ int even(int);
  __device__ int odd(int n) { volatile int keep[50]; keep[n] = 0; return n ? even(n - 1) + keep[n] : 0; }' -rdc=true
links main.o first.o even.o odd.o
says 'first_kernel(int*) in first.o' 'is recursive' cudaLimitStackSize
contains '(odd\(int\) in odd|even\(int\) in even).o is recursive' <messages

# Forty calls deep, a thread needs some 10 KiB. The warning stays, since the limit is set later.
compile deep.cu '#include "check.h"
  __device__ int enter(int);
  __global__ void deep_kernel(int *cell) { *cell = 42 + enter(*cell); }
  extern "C" int first() {
    cudaDeviceSetLimit(cudaLimitStackSize, 16 << 10);
    return expect([](int *cell) { deep_kernel<<<1, 1>>>(cell); }, 37, 42); }' -rdc=true -I"$sources"
links main.o deep.o even.o odd.o
launches deep_kernel

compile hook.cu '__device__ int again(int); __device__ int (*hook)(int) = again;
  __device__ int enter(int n) { return hook(n); }
  __device__ int again(int n) { volatile int keep[50]; keep[n] = 0; return n ? hook(n - 1) + keep[n] : 0; }' -rdc=true
links main.o first.o hook.o
says 'enter(int) in hook.o calls through a pointer'

# File-local names are shown as they were written, and the instances of a long template only once.
compile queue.cu 'namespace {
  template <int> struct AParameterWhoseNameIsLongEnoughToFillTheLineAllByItself {};
  template <class T> __device__ __noinline__ int drain(int n) {
    volatile int keep[50]; keep[n] = 0; return n ? drain<T>(n - 1) + keep[n] : 0; }
  template <class T> __global__ void serve(int *cell) { *cell = drain<T>(*cell); } }
  #define SERVE(n) serve<AParameterWhoseNameIsLongEnoughToFillTheLineAllByItself<n>><<<1, 1>>>(nullptr)
  extern "C" int first() { SERVE(1); SERVE(2); return 0; }' -rdc=true
links main.o queue.o
says 'of void (anonymous namespace)::serve<>(int*) in queue.o cannot'
(($(grep -c 'is recursive' messages) == 1))
not contains '__nv_static|_INTERNAL_' <messages
