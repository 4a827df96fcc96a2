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

compile hook.cu '__device__ int again(int); __device__ int (*hook)(int) = again;
  __device__ int enter(int n) { return hook(n); }
  __device__ int again(int n) { volatile int keep[50]; keep[n] = 0; return n ? hook(n - 1) + keep[n] : 0; }' -rdc=true
links main.o first.o hook.o
says 'enter(int) in hook.o calls through a pointer'
