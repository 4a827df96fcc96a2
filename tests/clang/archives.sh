#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

use_clang
fixtures main {caller,callee,unwanted,alone2}_clang
archive gpu.a callee_clang.o unwanted_clang.o alone2_clang.o caller_clang.o
for linker in $(linkers); do
  links -fuse-ld="$linker" gpu.a main.o
  is_quiet
  launches apply_first
  not has_code 90 apply_second
done

# With the runtime on the line, the real linker accepts it as it is.
links c++ main.o gpu.a -L"$lib" -lcudart_static
is_quiet
launches apply_first

# A member that the linker takes, and cudald does not foresee.
archive late.a alone2_clang.o
# shellcheck disable=SC2016
fake_ld 'exec $real -u second "$@"'
links c++ -Bfake main.o caller_clang.o callee_clang.o late.a
is_quiet
launches apply_first apply_second
