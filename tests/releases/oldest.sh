#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_extra cuda-11
use_toolkit "$extras/cuda-11/bin"
export NVCC_PREPEND_FLAGS=-allow-unsupported-compiler
fixtures main main_both caller callee nested variables alone2 whole {caller,callee}_{lto,multi,debug,ptx}
archive gpu.a callee.o caller.o
links gpu.a main.o
is_quiet
launches apply_first
for kind in lto multi debug; do
  links main.o {caller,callee}_"$kind".o
  is_quiet
  launches apply_first
done
links main.o {caller,callee}_ptx.o
has_code 80 apply_first
links main.o whole.o
launches apply_first
links main.o variables.o
launches combine
links main_both.o nested.o alone2.o --cudald-split=always
is_quiet
launches outer_first apply_second
explains main.o gpu.a
launches apply_first

nvcc_dlink dlink.o caller.o callee.o
CUDALD_STRICT=1 leaves_alone c++ main.o caller.o callee.o dlink.o -L"$lib" -lcudadevrt -lcudart_static
open_library k caller.o callee.o
links main.o -L. -lk
launches apply_first
nvcc -arch=sm_35 -w -dc -DALONE "$sources/caller.cu"
links main.o caller.o
has_code 35 apply_first
