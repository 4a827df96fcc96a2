#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs cmake ninja
cat >CMakeLists.txt <<EOF
cmake_minimum_required(VERSION 3.21)
project(open CUDA)
add_library(unresolved SHARED "$sources/caller.cu")
set_target_properties(unresolved PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_RESOLVE_DEVICE_SYMBOLS OFF)
set(CMAKE_CUDA_RUNTIME_LIBRARY none)
add_library(no-runtime SHARED "$sources/kernel.cu")
target_compile_options(no-runtime PRIVATE -rdc=true)
EOF
cmake -B build -G Ninja -DCMAKE_CUDA_ARCHITECTURES=90 --toolchain "$prefix/share/cudald/toolchain.cmake"
cmake --build build | not contains cudald:
nm -D build/libunresolved.so | contains 'U __cudaRegisterLinkedBinary'
nm -D build/libno-runtime.so >names
grep -q 'U __cudaRegisterFatBinary' names
not grep __cudaRegisterLinkedBinary names
