#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs clang ld.lld
fixtures main alone
compile plain.c 'int main(void) {}'
clang plain.o -rpath /opt --no-undefined -o want
CUDALD_CC=clang links plain.o -rpath /opt --no-undefined
cmp want app
for choice in -fuse-ld=lld --ld-path="$(command -v ld.lld)"; do
  echo "$choice" >clang.cfg
  leaves_alone clang --config ./clang.cfg plain.o
  links clang --config ./clang.cfg main.o alone.o
  readelf -p .comment app | contains LLD
done
