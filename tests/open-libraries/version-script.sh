#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main alone
open_library k alone.o
for linker in $(linkers); do
  echo '{ local: *; };' >names.map
  refuses -fuse-ld="$linker" main.o -L. -lk -Wl,--version-script=names.map
  says 'does not export the names by which ./libk.so registers'
  echo "{ global: $(advice '__cuda[^ ]*'); local: *; };" >names.map
  links -fuse-ld="$linker" main.o -L. -lk -Wl,--version-script=names.map
  is_quiet
  launches apply_first
done
