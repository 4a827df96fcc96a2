#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs meson ninja
fixtures caller callee
archive libgpu.a caller.o callee.o
cp "$sources/main.c" .
echo "project('gpu', 'c')
executable('app', 'main.c', link_args: meson.current_source_dir() / 'libgpu.a')" >meson.build
CC=cudald CXX=cudald++ meson setup build
ninja -C build
cp build/app .
launches apply_first
