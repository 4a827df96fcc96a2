#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main main_both caller callee nested nested2 kernel
archive libcallee.a callee.o
export CUDALD_DEVICE_LINK=always
for linker in $(linkers); do
  links -fuse-ld="$linker" -r caller.o kernel.o libcallee.a -o all.o
  if [[ $linker == mold && -s messages ]]; then
    says 'all.o has no device link' 'GNU ld'
    continue
  fi
  is_quiet
  plain_link main.o all.o
  launches apply_first launched_from_c
  nvcc -arch=sm_90 main.o all.o -o app
  launches apply_first
done
ld.cudald -r nested.o -o one.o
links nvcc -arch=sm_90 -r nested2.o -o two.o
plain_link main_both.o one.o two.o
launches outer_first apply_first outer_second apply_second

# An image that nvlink has left unfinished would fail at the first launch.
refuses main.o nested.o --cudald-nvlink-flags=-r
says 'cannot load'

# A part whose device code is not complete stays as the linker makes it.
cc -r caller.o -o want.o
links -r caller.o -o part.o
says 'part.o has no device link' 'twice(int)'
cmp want.o part.o
cc -r main.o -o want.o
links -r main.o -o part.o
is_quiet
cmp want.o part.o

unset CUDALD_DEVICE_LINK
leaves_alone c++ main_both.o one.o two.o -L"$lib" -lcudart_static
is_quiet
