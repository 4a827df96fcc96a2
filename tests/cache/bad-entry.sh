#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main alone
links main.o alone.o -o want
entry=$(echo cache/cudald/*)
cp "$entry" good
# The version, a size, and the image.
for at in 6 16 200; do
  printf '\x7f\x7f' | dd of="$entry" bs=1 seek=$at conv=notrunc status=none
  links main.o alone.o
  cmp want app
  cmp good "$entry"
done
truncate -s 10 "$entry"
links main.o alone.o
cmp want app
