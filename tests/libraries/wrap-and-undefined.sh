#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures whole
compile main.c 'int __real_cudaFree(void *), cudaFree(void *), called;
  int __wrap_cudaFree(void *p) { called = 1; return __real_cudaFree(p); }
  int main(void) { cudaFree(0); return !called; }'
links main.o -Wl,--wrap=cudaFree
./app
compile empty.c 'int main(void) {}'
archive gpu.a whole.o
links empty.o -u first gpu.a
has_code 90 apply_first
