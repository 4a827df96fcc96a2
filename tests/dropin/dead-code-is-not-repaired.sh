#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

compile dead.c 'int cudaFree(void *), cudaMelloc(void); void dead(void) { cudaFree(0); cudaMelloc(); }
  int main(void) {}' -ffunction-sections
cc dead.o -Wl,--gc-sections -o want
links dead.o -Wl,--gc-sections
is_quiet
cmp want app
