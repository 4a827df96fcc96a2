#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

use_clang
fixtures main main_both {caller,callee}_multi_clang {caller,callee_80}_clang alone2
ld -r caller_multi_clang.o alone2.o callee_multi_clang.o -o all.o
links main_both.o all.o --cudald-arch=sm_90
is_quiet
launches apply_first apply_second
ld -r {caller,callee}_multi_clang.o -o both.o
links main.o both.o
has_code 80 apply_first
launches apply_first

# Two sources, each with one architecture, are not one source with both.
ld -r callee_80_clang.o caller_clang.o -o odd.o
refuses main.o odd.o
says 'no GPU architecture in common'
