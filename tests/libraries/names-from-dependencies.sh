#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main
shared_library deep/lib64/libdeep.so 'int cudaFree(void *p) { return 0; }'
shared_library deep/libmiddle.so 'int middle;' -Wl,--no-as-needed deep/lib64/libdeep.so
user() { shared_library libuser.so 'int first(void) { return cudaFree(0); }' -Wl,--no-as-needed deep/libmiddle.so "$@"; }
compile extension.c 'int extension(void) { return first() + cudaFree(0); }'
try() {
  for linker in "$@"; do
    leaves_alone cc -fuse-ld="$linker" main.o libuser.so
    is_quiet
    leaves_alone cc -fuse-ld="$linker" -shared extension.o libuser.so
    is_quiet
  done
}
# shellcheck disable=SC2016
user -Wl,--disable-new-dtags,-rpath,'$ORIGIN/deep:${ORIGIN}/deep/$LIB'
try gold
user
LD_LIBRARY_PATH=deep:deep/lib64 try bfd gold
# Where a dependency cannot be found, gold accepts the line and GNU ld does not.
try gold
links main.o libuser.so
depends_on cudart
# A library that is being repaired anyway gets nothing for that name either.
fixtures kernel
shared_library deep/libcudss.so.0 'int cudssCreate(void) { return 0; }'
shared_library libuser.so 'int first(void) { return cudssCreate(); }' deep/libcudss.so.0 -Wl,-rpath,"$work/deep"
compile extension.c 'int extension(void) { return first() + cudssCreate(); }'
links -shared extension.o kernel.o libuser.so
is_quiet
