#!/usr/bin/env bash
# The free room changes no byte. Where it will not hold the copies, the link goes without, and says so.
. "$(dirname "$0")/../common.bash"

needs unshare
unshare -rm true 2>/dev/null || skip "no private mounts"
with_room() {
  # shellcheck disable=SC2016
  unshare -rm sh -c 'mount -t tmpfs -o size="$0" none "$TMPDIR" && "$@"' "$1" cudald "${@:2}" -o app 2>messages
}
fixtures main
probe first 'int used(); int use() { return used(); } __device__ int table[30000] = {42};' '*cell = table[*cell]' --no-compress
compile used.cpp 'char ballast[4 << 20] = {1}; int used() { return ballast[0]; }'
compile unused.c 'char more_ballast[4 << 20] = {1};'
archive libk.a unused.o first.o used.o
for linker in $(linkers); do
  links -fuse-ld="$linker" main.o libk.a -o want
  holds __nv_relfatbin compute_90 want
  # Only GNU ld can do without a copy of the other member that it takes.
  if [[ $linker == bfd ]]; then room=2m; else room=6m; fi
  with_room $room -fuse-ld="$linker" main.o libk.a
  is_quiet
  cmp want app
done

probe first 'char ballast[4 << 20] = {1}; __device__ int table[30000] = {42};' '*cell = table[*cell]' --no-compress
for setting in --cudald-strict --cudald-gpus=sm_90; do
  with_room 2m main.o first.o $setting
  says '[allow=kept-gpu-code]' 'cannot write in' TMPDIR
  holds __nv_relfatbin compute_90,sm_90
  launches first_kernel
done

# The copy fits, and the output beside it does not.
# shellcheck disable=SC2016
unshare -rm sh -c 'mount -t tmpfs -o size=$(($(stat -c %s app) + (2 << 20))) none "$TMPDIR" &&
  cudald main.o first.o -o "$TMPDIR/app" && cp "$TMPDIR/app" .' 2>messages
says '[allow=kept-gpu-code]' 'the linker failed'
launches first_kernel
