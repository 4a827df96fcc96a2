#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs cmake
cmake -S "$root/examples/dynamic-parallelism" -B build -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CUDA_ARCHITECTURES=90
cmake --build build
cp build/dynamic-parallelism app
launches parent child
