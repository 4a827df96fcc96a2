#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main nested
for linker in $(linkers); do
  links -fuse-ld="$linker" -Wl,--gc-sections,-z,now main.o nested.o
  is_quiet
  readelf -SW -p .comment app >made-by
  [[ $linker == bfd ]] || grep -qi "$linker" made-by
  launches outer_first
done
