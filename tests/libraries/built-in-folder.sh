#!/usr/bin/env bash
# Only GNU ld looks in /usr/local/lib, and only if nothing has told it not to.
. "$(dirname "$0")/../common.bash"

[[ -e /usr/local/lib/libcudart.so ]] || skip "no libcudart.so in /usr/local/lib"
calls cudaFree
ld --verbose | sed '1,/^====/d; /^====/,$d; s/SEARCH_DIR([^)]*);//g' >own.ld
for option in -fuse-ld=gold -Wl,-nostdlib -Wl,-T,own.ld; do
  not cc calls.o -lcudart "$option" -no-pie
  links calls.o -lcudart "$option" -no-pie
  is_quiet
  ./app
done
