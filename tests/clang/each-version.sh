#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

use_clang
needs_extra clang-19
fixtures main main_both
for folder in "$extras"/clang*; do
  version=${folder##*/}
  fixtures {caller,callee,early}_"$version" {caller,callee}_bitcode_"$version"
  links main.o {caller,callee}_"$version".o
  is_quiet
  launches apply_first
  links main.o "early_$version.o"
  is_quiet
  launches combine
  PATH=$PATH:$folder/bin links main.o {caller,callee}_bitcode_"$version".o
  is_quiet
  launches apply_first
done

# Their tables differ in name and in layout.
fixtures caller2_clang
links main_both.o caller_clang-19.o caller2_clang.o callee_clang-19.o
is_quiet
launches apply_first apply_second
