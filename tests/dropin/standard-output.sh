#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee
archive gpu.a caller.o callee.o
links main.o gpu.a -Wl,-M >map
is_quiet
[[ $(grep -c '^Memory Configuration' map) == 1 ]]
not grep "$TMPDIR" map
for linker in $(linkers); do
  output=/dev/fd/1
  [[ $linker == bfd || $linker == gold ]] || output=-
  cudald -fuse-ld="$linker" -shared -u first gpu.a -o $output | cat >libgpu.so
  cc main.o libgpu.so -o app
  launches apply_first
done
