#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs meson ninja
cp "$sources"/{main.c,caller.cu,callee.cu,check.h} .
echo "project('gpu', 'c', 'cuda')
executable('app', 'main.c', 'caller.cu', 'callee.cu', cuda_args: ['-rdc=true', '-arch=sm_90'],
  link_args: '-arch=sm_90')" >meson.build
meson setup --native-file "$prefix/share/cudald/meson.ini" build
ninja -C build
not is_cudalds build/app
rm build/app
CUDALD_DEVICE_LINK=always ninja -C build | not contains cudald:
cp build/app .
is_cudalds app
launches apply_first
