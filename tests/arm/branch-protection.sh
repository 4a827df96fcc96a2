#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

use_arm_toolkit
compile kernel.cu '__global__ void k() {} void go() { k<<<1, 1>>>(); }' -rdc=true -Xcompiler -mbranch-protection=standard
aarch64-linux-gnu-gcc -w -c -fPIC -mbranch-protection=standard -xc - -o rest.o <<<'
  __attribute__((visibility("hidden"))) void *__dso_handle;
  int atexit(void (*step)(void)) { return __cxa_atexit(step, 0, 0); }'
links aarch64-linux-gnu-g++ -shared -nostartfiles kernel.o rest.o -L"$lib" -lcudart
readelf -n app | contains 'BTI, PAC'
