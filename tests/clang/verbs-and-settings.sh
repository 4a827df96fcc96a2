#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

use_clang
fixtures main main_both {caller,callee}_multi_clang callee_bitcode_clang alone2{,_clang} caller_clang
archive gpu.a callee_multi_clang.o
explains main_both.o caller_multi_clang.o gpu.a alone2.o --cudald-arch=sm_90
launches apply_first apply_second
PATH=$PATH:$extras/clang/bin explains main.o caller_clang.o callee_bitcode_clang.o
launches apply_first

links main.o caller_multi_clang.o gpu.a --cudald-gpus=sm_90
holds .nv_fatbin sm_90
launches apply_first
links main.o caller_multi_clang.o gpu.a --cudald-gpus=sm_86
holds .nv_fatbin sm_86

links main_both.o caller_clang.o gpu.a alone2.o --cudald-split=always
has_images 2
launches apply_first apply_second
cudald --inspect app --cudald-gpus=sm_90
not cudald --inspect app --cudald-gpus=sm_100
links main_both.o caller_clang.o gpu.a alone2_clang.o --cudald-split=always
has_images 1

cudald --inspect caller_multi_clang.o callee_bitcode_clang.o >messages
says sm_80 sm_90 llvm_90 'needs a device link'
