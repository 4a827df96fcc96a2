#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

use_clang
fixtures main {caller,callee}_multi_clang
links main.o {caller,callee}_multi_clang.o -o want
for object in {caller,callee}_multi_clang.o; do
  objcopy --dump-section .llvm.offloading=containers "$object" /dev/null
  python3 "$tests/tools/merge_containers.py" containers
  "$extras/clang/bin/llvm-objcopy" --update-section .llvm.offloading=containers "$object"
done
links main.o {caller,callee}_multi_clang.o
is_quiet
cmp want app
holds .nv_fatbin sm_80,sm_90
launches apply_first
