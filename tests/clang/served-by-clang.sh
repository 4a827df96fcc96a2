#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

use_clang
fixtures main {caller,callee}_clang caller2
clang+=(-Xoffload-linker --cuda-path="$work/kit")
leaves_alone "${clang[@]}" --offload-link main.o caller_clang.o callee_clang.o -L"$lib" -lcudart_static
is_quiet
links "${clang[@]}" --offload-link main.o caller_clang.o callee_clang.o
is_quiet
launches apply_first
has_images 1

not cudald "${clang[@]}" --offload-link main.o caller_clang.o callee_clang.o caller2.o 2>messages
says 'twice(int)' 'callee_clang.o' 'without --offload-link'

# Device functions alone leave nothing to register.
calls puts
leaves_alone c++ calls.o callee_clang.o
is_quiet
