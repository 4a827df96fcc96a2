#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

use_clang
fixtures main alone_clang {caller,callee}_bitcode_clang
patch() {
  local start=$((0x$(objdump -h alone_clang.o | awk '$2 == ".llvm.offloading" { print $6 }')))
  cp alone_clang.o odd.o
  printf '%b' "$2" | dd of=odd.o bs=1 seek=$((start + $1)) conv=notrunc status=none
}

patch 4 '\x07'
refuses main.o odd.o
says odd.o 'version 7' --offload-link
links c++ main.o odd.o -L"$lib" -lcudart_static
says warning 'version 7'
reports '"cannot read" in str(file)' odd.o
patch 32 '\x09'
refuses main.o odd.o
says odd.o 'unknown kind 9'
patch 15 '\x7f'
refuses main.o odd.o
says odd.o damaged

"${clang[@]}" --offload-arch=sm_90 -fgpu-rdc -flto -DALONE -c "$sources/caller.cu"
refuses main.o caller.o
says caller.o -fno-lto

if ! compgen -c clang-2 | contains '^clang-2[2-9]$'; then
  refuses main.o {caller,callee}_bitcode_clang.o
  says 'needs clang 22 or later' -foffload-lto
fi
links "${clang[@]}" main.o {caller,callee}_bitcode_clang.o
launches apply_first
