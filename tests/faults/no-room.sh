#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main nested
TMPDIR=$work/absent not cudald main.o nested.o -o app 2>messages
says "$work/absent" TMPDIR
# A limit on the size of files stands in for a full disk, at one stage after another.
for kilobytes in 1 16 128 600; do
  (
    trap '' XFSZ
    ulimit -f $kilobytes
    refuses --cudald-cache=off main.o nested.o
  )
  [[ -s messages ]]
done
not cudald main.o nested.o -o /dev/full 2>messages
[[ -c /dev/full ]]
