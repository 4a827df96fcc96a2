#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller
for linker in $(linkers); do
  refuses -fuse-ld="$linker" main.o caller.o -L"$lib" -lcudart -Wl,--unresolved-symbols=ignore-all
  says 'error: device function twice(int)'
done
