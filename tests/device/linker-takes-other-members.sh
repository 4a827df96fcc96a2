#!/usr/bin/env bash
# shellcheck disable=SC2016
. "$(dirname "$0")/../common.bash"

fixtures main caller callee alone2
# The model knows nothing of this -u.
fake_ld 'exec $real -u first "$@"'
compile empty.c 'int main(void) {}'
archive gpu.a caller.o callee.o
for output in -pie -shared; do
  links -Bfake $output empty.o gpu.a
  is_quiet
  has_code 90 apply_first
done
# Nor that this linker finds the name before it comes to the archive.
compile own.c 'int first(void) { return 77; }'
fake_ld 'exec $real own.o "$@"'
links -Bfake main.o alone2.o gpu.a
is_quiet
not has_code 90 apply_first
has_code 90 apply_second
# A member with no GPU code may need a library too.
compile host.c 'int cudaFree(void *); int first(void) { return cudaFree(0); }'
archive host.a host.o
fake_ld 'exec $real -u first "$@"'
links -Bfake empty.o host.a
nm app | contains ' [tT] cudaFree$'
