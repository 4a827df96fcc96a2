#!/usr/bin/env bash
# The shell's CUDA_HOME is of one major version, and the build of another.
. "$(dirname "$0")/../common.bash"

needs_cuda_13
needs_extra cuda-12
needs cmake
new=$cuda
use_toolkit "$extras/cuda-12/bin"
fixtures main alone
export CUDA_HOME=$new PATH=$new/bin:$PATH
is_for_12() {
  is_quiet
  cudald --inspect "${1:-app}" >report || true
  grep -q 'driver .* 5[2-7][0-9] or later' report || fail "$(cat report)"
}

links --cudald-device-link=always "$cuda/bin/nvcc" -arch=sm_90 main.o alone.o
is_for_12
cudald --run "$cuda/bin/nvcc" -arch=sm_90 -nodlink main.o alone.o -o app 2>messages
is_for_12
links main.o alone.o -L"$lib" -lcudart_static
is_for_12
links "$sources/main.c" alone.o -I"$include"
is_for_12
links main.o alone.o -L"$lib" -lcudart_static --cudald-toolkit="$new"
says "CUDA 13 made the device link, and the runtime is CUDA 12's"

cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.21)
project(p C CUDA)
add_executable(app $sources/main.c $sources/caller.cu)
target_compile_options(app PRIVATE "\$<\$<COMPILE_LANGUAGE:CUDA>:-rdc=true;-DALONE>")
END
cmake -B build --toolchain "$prefix/share/cudald/toolchain.cmake" \
  -DCMAKE_CUDA_COMPILER="$cuda/bin/nvcc" -DCMAKE_CUDA_ARCHITECTURES=90
cmake --build build 2>messages
is_for_12 build/app
