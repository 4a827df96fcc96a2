#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

use_clang
fixtures main_both {caller,callee,alone2}_clang
for linker in $(linkers); do
  links -fuse-ld="$linker" -shared caller_clang.o callee_clang.o -o libfirst.so
  is_quiet
  links -fuse-ld="$linker" -shared alone2_clang.o -o libsecond.so
  cc main_both.o -L. -lfirst -lsecond -o app
  launches apply_first apply_second
  nm -D libfirst.so | not contains '__cudald|LinkedBinary'
done
links main_both.o alone2_clang.o -L. -lfirst
is_quiet
launches apply_first apply_second

c++ -shared caller_clang.o callee_clang.o -L"$lib" -lcudart_static -o libfirst.so
links main_both.o -L. -lfirst -lsecond
says 'libfirst.so was never device-linked' 'dropped their code'
not cudald --inspect libfirst.so >messages
says 'dropped their code'
links -shared caller_clang.o -o libfirst.so
says 'twice(int)' 'none of the GPU code from clang'
