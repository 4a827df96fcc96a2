#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

use_arm_toolkit
nvcc -arch=sm_90 -Xcompiler -fPIC -dc "$sources"/{caller,callee}.cu
archive gpu.a callee.o caller.o
links aarch64-linux-gnu-gcc gpu.a main.o "${watcher[@]}"
is_quiet
registers_on_arm apply_first
holds __nv_relfatbin 'compute_90 compute_90'
links aarch64-linux-gnu-g++ -fuse-ld=gold -static main.o gpu.a "${watcher[@]}"
registers_on_arm apply_first
if command -v clang ld.lld >/dev/null; then
  links clang --target=aarch64-linux-gnu -fuse-ld=lld main.o gpu.a "${watcher[@]}"
  is_quiet
  registers_on_arm apply_first
fi
NVCC_PREPEND_FLAGS='' explains aarch64-linux-gnu-gcc main.o gpu.a "${watcher[@]}"
registers_on_arm apply_first

CUDALD_LD=aarch64-linux-gnu-ld links ld.cudald -shared -u first gpu.a --wrap=__cudaRegisterFunction watcher.o -o libk.so
aarch64-linux-gnu-gcc main.o -L. -lk -o app
registers_on_arm apply_first
cudald --inspect libk.so >messages
says sm_90
