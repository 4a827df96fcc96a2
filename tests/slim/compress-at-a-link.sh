#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_cuda_13
bulky_object
fixtures main_both alone2
archive libk.a bulky.o
set -- main_both.o alone2.o libk.a
links "$@" -o original
for linker in $(linkers); do
  for mode in speed balance size; do
    links -fuse-ld="$linker" --cudald-compress=$mode "$@"
    is_quiet
    (($(size_of app) < $(size_of original) - 300000))
  done
  launches lookup
done
links --cudald-compress=size --cudald-jobs=1 --cudald-cache=off "$@" -o want
links --cudald-compress=size "$@"
cmp want app

slims --compress=size libk.a
links --cudald-compress=none "$@"
(($(size_of app) >= $(size_of original)))
launches lookup
