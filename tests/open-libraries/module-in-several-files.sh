#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

# As when one static library is linked into each.
fixtures main_both caller caller2 callee
open_library first caller.o callee.o
open_library second caller2.o callee.o
for linker in $(linkers); do
  links -fuse-ld="$linker" main_both.o -L. -lfirst -lsecond
  is_quiet
  launches apply_first apply_second
  links -fuse-ld="$linker" main_both.o caller2.o callee.o -L. -lfirst
  is_quiet
  launches apply_first apply_second
done

nvcc_shared libsecond.so caller2.o callee.o
cudald main_both.o -L. -lfirst -lsecond -o app 2>messages || true
says 'libfirst.so was never device-linked' 'libsecond.so has device-linked a copy'
