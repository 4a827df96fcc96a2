#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

echo 'int cudaFree(void *); int main(void) { return cudaFree(0); }' >narrow.c
cc -m32 -c narrow.c
refuses ld.cudald -m elf_i386 -e main narrow.o
says narrow.o i386 'x86-64 and aarch64'
