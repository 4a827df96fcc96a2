#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

both() {
  for name in a b; do
    compile $name.cu "$1 __global__ void reset(int *cell) { *cell = 0; } void $name() { reset<<<1, 1>>>(0); }" "${@:2}"
  done
}
both ''
for linker in $(linkers); do
  refuses -fuse-ld="$linker" -shared a.o b.o
  says 'kernel reset(int*) is defined more than once' 'a.o and b.o'
done
both '' -rdc=true
refuses -shared a.o b.o
says 'kernel reset(int*) is defined more than once'
both "$(advice static)"
links -shared a.o b.o
