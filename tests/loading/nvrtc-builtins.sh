#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_library nvrtc.so nvrtc-builtins.so
mkdir -p kit/lib64
cp -a "$lib"/libcudart.so* kit/lib64
cp -L "$lib/libnvrtc.so.$major" "$lib/libnvrtc-builtins.so.$release" kit/lib64
compile main.c 'int main(void) { void *p; nvrtcCreateProgram(&p, "__global__ void k() {}", 0, 0, 0, 0);
  return nvrtcCompileProgram(p, 0, 0); }'
CUDALD_TOOLKIT=$work/kit links main.o
is_quiet
/lib64/ld-linux-x86-64.so.2 --inhibit-cache ./app
