#!/usr/bin/env bash
# The linker's own messages give way to cudald's only if they say nothing more.
. "$(dirname "$0")/../common.bash"

calls cudaSetupArgument
echo 'ASSERT(0, "the firmware is too large");' >own.ld
for linker in $(linkers); do
  refuses -fuse-ld="$linker" calls.o
  says 'was removed in CUDA'
  not grep -i undefined messages
done
refuses calls.o own.ld
says 'was removed in CUDA' 'the firmware is too large'
