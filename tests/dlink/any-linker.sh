#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_multi callee_multi
links -dlink caller_multi.o callee_multi.o -o dlink.o
is_quiet
holds .nv_fatbin sm_80,sm_86,sm_89,sm_90 dlink.o
for linker in $(linkers); do
  plain_link -fuse-ld="$linker" -Wl,--gc-sections main.o dlink.o caller_multi.o callee_multi.o
  launches apply_first
  readelf -S app | not contains receipt

  # Without one of its modules, nothing would be registered.
  not plain_link -fuse-ld="$linker" -Wl,--gc-sections main.o dlink.o caller_multi.o 2>messages
  says __fatbinwrap
done
leaves_alone c++ main.o caller_multi.o callee_multi.o dlink.o -L"$lib" -lcudart_static
is_quiet
nvcc -arch=sm_90 main.o caller_multi.o callee_multi.o dlink.o -o app
launches apply_first

# In an archive, it takes the modules that only device code needs.
archive libgpu.a callee_multi.o dlink.o caller_multi.o
plain_link main.o libgpu.a
launches apply_first
