#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_library culibos
fixtures whole
compile part.c 'void prepare(void) { culibosInit(); }'
calls prepare first
c++ -shared part.o whole.o -L"$lib" -lcudart_static -o libgpu.so
for linker in $(linkers); do
  cudald -fuse-ld="$linker" calls.o ./libgpu.so -o app 2>messages || true
  says culibosInit 'hidden in libculibos.a' libgpu.so
done
c++ -shared part.o whole.o -L"$lib" -lcudart_static "$(advice '/[^ ]*libculibos.a')" -o libgpu.so
links calls.o ./libgpu.so
is_quiet
LD_BIND_NOW=1 ./app
