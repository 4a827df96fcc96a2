#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_multi callee_multi
mkdir -p 'other place/tmp'
cp ./*.o 'other place'
for linker in $(linkers); do
  links -fuse-ld="$linker" --cudald-cache=off main.o caller_multi.o callee_multi.o
  (cd 'other place' && TMPDIR=$PWD/tmp links -fuse-ld="$linker" --cudald-jobs=1 main.o caller_multi.o callee_multi.o)
  cmp app 'other place/app'
done
