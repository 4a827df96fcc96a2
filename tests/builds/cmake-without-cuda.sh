#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs cmake ninja
fixtures nested
cat >CMakeLists.txt <<EOF
cmake_minimum_required(VERSION 3.21)
project(gpu C)
add_executable(app "$sources/main.c" nested.o)
EOF
echo 'set(CMAKE_C_FLAGS_INIT -g)' >own.cmake
for generator in Ninja 'Unix Makefiles'; do
  cmake -B "$generator" -G "$generator" --toolchain "$prefix/share/cudald/toolchain.cmake" \
    -DCUDALD_CHAIN_TOOLCHAIN="$work/own.cmake"
  cmake --build "$generator"
  cp "$generator/app" .
  readelf -S app | contains debug_info
  launches outer_first
done
