#!/usr/bin/env bash
# CMake's device link of a program needs a function of a shared library, which it is not shown.
. "$(dirname "$0")/../common.bash"

needs cmake ninja
cat >CMakeLists.txt <<EOF
cmake_minimum_required(VERSION 3.21)
project(gpu C CUDA)
set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
add_library(callee SHARED "$sources/callee.cu")
add_executable(app "$sources/main.c" "$sources/caller.cu")
target_link_libraries(app callee)
EOF
cmake -B plain -G Ninja -DCMAKE_CUDA_ARCHITECTURES=90
not cudald --check cmake --build plain >messages 2>&1
says 'libcallee.so defines it' closed 'was refused'

configure() { cmake -B build -G Ninja -DCMAKE_CUDA_ARCHITECTURES=90 --toolchain "$prefix/share/cudald/toolchain.cmake" "$@"; }
configure
not cmake --build build >messages 2>&1
says 'libcallee.so defines it' closed
mapfile -t options < <(grep -oE -- '-D[A-Z_]+=[A-Za-z]+' <(grep 'in CMake, that is' messages))
configure "${options[@]}"
cmake --build build 2>&1 | not contains cudald:
cp build/app .
launches apply_first

# With only the library left open, the program's device link fails, and its final link mends that.
echo 'set_target_properties(app PROPERTIES CUDA_RESOLVE_DEVICE_SYMBOLS ON)' >>CMakeLists.txt
cmake --build build 2>&1 | not contains cudald:
cp build/app .
launches apply_first
