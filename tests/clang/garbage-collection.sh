#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

use_clang
fixtures main early_clang
for linker in $(linkers); do
  links -fuse-ld="$linker" -Wl,--gc-sections main.o early_clang.o
  is_quiet
  launches combine
done
links -Wl,--gc-sections,-z,start-stop-gc main.o early_clang.o
launches combine

echo 'SECTIONS { .other : { *(llvm_offload_entries) } } INSERT AFTER .data;' >hide.ld
refuses main.o early_clang.o -T hide.ld
says 'early_clang.o lists its kernels'
