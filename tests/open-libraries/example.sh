#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

cmake -S "$root/examples/shared-libraries" -B build -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CUDA_ARCHITECTURES=90
cmake --build build 2>messages
is_quiet
cp build/fall app
launches advance
