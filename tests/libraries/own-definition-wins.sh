#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

compile own.c 'int cudaFree(void *p) { return 42; }'
compile main.c 'int cudaFree(void *), cudaGetLastError(void); int main(void) { cudaGetLastError(); return cudaFree(0) != 42; }'
archive libown.a own.o
links -L. -lown main.o
./app
