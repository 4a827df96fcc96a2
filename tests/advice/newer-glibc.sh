#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

echo 'GLIBC_2.99 { global: log2f; };' >glibc.map
shared_library later/libm.so.6 'int log2f() { return 0; }' -fno-builtin -Wl,--version-script=glibc.map
nvidia_library kit/libcublasLt.so.13 'int cublasLtCreate() { return log2f(); }' -fno-builtin later/libm.so.6
calls cublasLtCreate
set -- calls.o -Lkit -lcublasLt -lm -Wl,-rpath,"$work/kit"
for linker in $(linkers); do
  cudald -fuse-ld="$linker" "$@" -o app 2>messages || true
  says libcublasLt 2.99 'older release of cuBLAS'
  [[ $(grep -c '^cudald:' messages) == 1 ]]
done
nvidia_library kit/libcublasLt.so.13 'int cublasLtCreate() { return 0; }'
links "$@"
is_quiet
