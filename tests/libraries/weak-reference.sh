#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

compile weak.c '__attribute__((weak)) int cudaFree(void *); int main(void) { return cudaFree != 0; }'
links weak.o
./app
