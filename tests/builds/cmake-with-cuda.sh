#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs cmake ninja
cat >CMakeLists.txt <<EOF
cmake_minimum_required(VERSION 3.21)
project(gpu C CUDA)
add_library(gpu STATIC "$sources/caller.cu" "$sources/callee.cu")
target_compile_options(gpu PRIVATE -rdc=true)
foreach(language C CUDA)
  add_executable(\${language} "$sources/main.c")
  target_link_libraries(\${language} gpu)
  set_target_properties(\${language} PROPERTIES LINKER_LANGUAGE \${language})
endforeach()
add_executable(separable "$sources/main.c" "$sources/caller.cu" "$sources/callee.cu")
set_target_properties(separable PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
EOF
cmake -B build -G Ninja -DCMAKE_CUDA_ARCHITECTURES=90 --toolchain "$prefix/share/cudald/toolchain.cmake"
cmake --build build | not contains cudald:
for program in C CUDA separable; do
  cp build/$program app
  launches apply_first
done
