#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures alone
open_library inner alone.o
shared_library libouter.so 'int outer(void) { return first(); }' -L. -linner -Wl,-rpath,"$work"
compile main.c 'int main(void) { return outer(); }'
for linker in $(linkers); do
  links -fuse-ld="$linker" main.o -L. -louter -Wl,-rpath,"$work"
  is_quiet
  not depends_on inner
  launches apply_first
done
