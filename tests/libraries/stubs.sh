#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

if [[ ! -e $lib/stubs/libnvidia-ml.so ]]; then
  needs_extra cuda-12
  use_toolkit "$extras/cuda-12/bin"
fi
calls cuInit nvmlInit_v2
links calls.o
depends_on cuda
depends_on nvidia-ml
run_path | not contains stubs
