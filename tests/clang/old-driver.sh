#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

use_clang
fixtures main
"${clang[@]}" --no-offload-new-driver --offload-arch=sm_90 -fgpu-rdc -fPIC -c "$sources"/{caller,callee}.cu
archive gpu.a callee.o caller.o
links main.o gpu.a
is_quiet
launches apply_first
