#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

use_clang
fixtures main main_both {caller,callee}{,_clang} callee_lto nested2 alone2 nested_clang
links main.o caller_clang.o callee.o
is_quiet
launches apply_first
links main.o caller_clang.o callee_lto.o
is_quiet
launches apply_first

archive gpu.a callee_clang.o
links main.o caller.o gpu.a
is_quiet
launches apply_first
# The driver could compile caller.o's PTX, but not link it.
reports 'not file["runs_on_future_gpus"]' app

links main_both.o caller_clang.o callee_clang.o nested2.o
is_quiet
launches apply_first outer_second
has_images 1

links main.o nested_clang.o
is_quiet
launches outer_first apply_first

# A device link of nvcc's stays, unless it closes in what clang's code needs.
nvcc_dlink dlink.o alone2.o
links main_both.o caller_clang.o callee_clang.o alone2.o dlink.o
is_quiet
has_images 2
launches apply_first apply_second
nvcc_dlink dlink.o callee.o
links main.o caller_clang.o callee.o dlink.o
says 'replaced the device link'
launches apply_first

compile launch.cu '__global__ void apply_first(int *); int main() { apply_first<<<1, 1>>>(0); }' -rdc=true
refuses launch.o caller_clang.o callee_clang.o
says 'apply_first(int*) is a kernel from another compiler' 'clang compiled caller_clang.o'
"${clang[@]}" --offload-arch=sm_90 -c launch.cu
refuses launch.o caller.o callee.o
says 'nvcc compiled caller.o'

links nvcc -arch=sm_90 main.o caller.o callee_clang.o
launches apply_first
links nvcc -arch=sm_90 main.o caller_clang.o callee.o
launches apply_first
