#!/usr/bin/env bash
# As under BLT: the CUDA language, with FindCUDA's runtime on every target.
. "$(dirname "$0")/../common.bash"

needs cmake ninja
cat >CMakeLists.txt <<EOF
cmake_minimum_required(VERSION 3.21)
project(gpu C CUDA)
find_package(CUDA REQUIRED)
set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
link_libraries(\${CUDA_LIBRARIES})
add_library(callee "$sources/callee.cu")
add_executable(app "$sources/main.c" "$sources/caller.cu")
target_link_libraries(app callee)
EOF
builds() {
  cmake -B "$1" -G Ninja -DCMAKE_CUDA_ARCHITECTURES=90 --toolchain "$prefix/share/cudald/toolchain.cmake" "${@:2}"
  cmake --build "$1" 2>&1 | not contains cudald:
  cp "$1/app" .
  is_cudalds app
  launches apply_first
}
builds static -DCUDALD_DEVICE_LINK=always
builds shared -DBUILD_SHARED_LIBS=ON -DCMAKE_CUDA_RESOLVE_DEVICE_SYMBOLS=OFF \
  -DCMAKE_CUDA_RUNTIME_LIBRARY=Shared -DCUDA_USE_STATIC_CUDA_RUNTIME=OFF
