#!/usr/bin/env bash
# An output has IBT and SHSTK only if every object has.
. "$(dirname "$0")/../common.bash"

[[ $(uname -m) == x86_64 ]] || skip "not on x86-64"
compile kernel.cu '__global__ void k() {} void go() { k<<<1, 1>>>(); }' -rdc=true -Xcompiler -fcf-protection
compile rest.c '__attribute__((visibility("hidden"))) void *__dso_handle;
  int atexit(void (*step)(void)) { return __cxa_atexit(step, 0, 0); }
  void start(void) { go(); }' -fcf-protection
line=(-shared -nostartfiles kernel.o rest.o -L"$lib" -lcudart '-Wl,-z,defs')
links "${line[@]}"
says bridged-names
readelf -n app | contains 'IBT, SHSTK'
explains "${line[@]}"
readelf -n app | contains 'IBT, SHSTK'
