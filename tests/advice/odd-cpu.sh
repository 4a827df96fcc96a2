#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs aarch64-linux-gnu-gcc
fixtures main whole
compile user.c 'extern int util; int *use = &util;'
compile util.c 'int util = 1;'
aarch64-linux-gnu-gcc -c util.c
for linker in $(linkers); do
  refuses -fuse-ld="$linker" util.o main.o whole.o
  says 'util.o is for aarch64' 'again for x86-64'
  refuses -fuse-ld="$linker" -shared whole.o user.o util.o -L"$lib" -lcudart
  says 'util.o is for aarch64'
done
refuses ld -shared util.o whole.o user.o
says 'util.o is for aarch64'
archive libu.a main.o util.o
refuses whole.o user.o libu.a
says 'libu.a(util.o) is for aarch64'
cc -c util.c
links util.o main.o whole.o
