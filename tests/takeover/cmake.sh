#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs cmake ninja
too_many_constants
cat >CMakeLists.txt <<EOF
cmake_minimum_required(VERSION 3.21)
project(gpu C CUDA)
set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
add_executable(program "$sources/main.c" "$sources/caller.cu" "$sources/callee.cu")
add_library(resolves STATIC first.cu second.cu)
target_include_directories(resolves PRIVATE "$sources")
set_target_properties(resolves PROPERTIES CUDA_RESOLVE_DEVICE_SYMBOLS ON)
add_executable(user "$sources/main.c")
target_compile_definitions(user PRIVATE BOTH)
target_link_libraries(user resolves)
set_target_properties(user PROPERTIES CUDA_SEPARABLE_COMPILATION OFF)
add_executable(unresolved "$sources/main.c" \$<TARGET_OBJECTS:resolves>)
set_target_properties(unresolved PROPERTIES CUDA_RESOLVE_DEVICE_SYMBOLS OFF)
EOF
for generator in Ninja 'Unix Makefiles'; do
  cmake -B "$generator" -G "$generator" -DCMAKE_CUDA_ARCHITECTURES=90 --toolchain "$prefix/share/cudald/toolchain.cmake"
  cmake --build "$generator" 2>&1 | not contains cudald:
  not is_cudalds "$generator/program"
  cp "$generator/user" app
  launches first_kernel second_kernel
  cp "$generator/unresolved" app
  launches first_kernel

  cmake "$generator" -DCUDALD_DEVICE_LINK=always
  cmake --build "$generator" 2>&1 | not contains cudald:
  cp "$generator/program" app
  is_cudalds app
  holds __nv_relfatbin 'compute_90 compute_90'
  launches apply_first
done
