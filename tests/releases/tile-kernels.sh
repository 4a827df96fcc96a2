#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

use_newest_toolkit
fixtures main main_both alone2
compile tile.cu '#include <cuda_tile.h>
  #include "check.h"
  __tile_global__ void tiled(int *cell) { *cell = 42; }
  extern "C" int first() { return expect([](int *cell) { tiled<<<1>>>(cell); }, 0, 42); }' \
  -rdc=true -enable-tile -tile-only -std=c++20 -I"$sources"
leaves_alone c++ main.o tile.o -L"$lib" -lcudart_static
is_quiet
links main_both.o tile.o alone2.o --cudald-gpus=sm_90
is_quiet
launches tiled apply_second
not has_code 90 spare_second
