#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

# A cudald that is built for aarch64 runs under emulation, and so do its nvlink and fatbinary.
needs_extra libraries-arm
if is_sanitized; then skip "the sanitizers play no part"; fi
use_arm_toolkit
cudald --cudald-version | contains '^cudald '
cmake -S "$root" -B build -DCUDALD_WERROR=ON -DBUILD_TESTING=OFF -DCMAKE_BUILD_TYPE=Debug \
  -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc \
  -DCMAKE_FIND_ROOT_PATH="$extras/libraries-arm" -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE}=ONLY
cmake --build build --parallel 2

emulate() {
  printf '#!/bin/sh\nexec qemu-aarch64 %s "$@"\n' "$2" >"$1"
  chmod +x "$1"
}
mkdir -p kit/bin hook
ln -s "$lib" kit/lib
for tool in nvlink fatbinary; do emulate "kit/bin/$tool" "$extras/cuda-arm/arm/nvidia/cu13/bin/$tool"; done
emulate hook/ld "-0 ld.cudald $work/build/bin/cudald"

nvcc -arch=sm_90 -dc "$sources"/{caller,callee}.cu
archive gpu.a callee.o caller.o
CUDALD_TOOLKIT=kit CUDALD_LD=aarch64-linux-gnu-ld \
  aarch64-linux-gnu-gcc -Bhook gpu.a main.o "${watcher[@]}" -o app 2>messages
is_quiet
registers_on_arm apply_first
# qemu does not show its own /lib to every system call.
qemu-aarch64 -E LD_LIBRARY_PATH="$QEMU_LD_PREFIX/lib" build/bin/cudald --inspect app >messages
says sm_90
