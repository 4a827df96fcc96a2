#!/usr/bin/env bash
# The static runtime is one member, and would bring its own cudaMalloc along.
. "$(dirname "$0")/../common.bash"

shared_library libtrace.so 'int cudaMalloc() { puts("traced"); return 0; }'
compile main.c 'int main(void) { void *p; cudaMalloc(&p, 1); cudaDeviceReset(); }'
links main.o -L. -ltrace -Wl,-rpath,"$work"
is_quiet
./app | contains traced
refuses main.o -L. -ltrace --cudald-runtime=static
says 'would take cudaMalloc away from' libtrace.so
