#!/usr/bin/env bash
# shellcheck disable=SC2016
. "$(dirname "$0")/../common.bash"

fixtures main caller callee
archive gpu.a caller.o callee.o
# This linker has options that cudald has never heard of, and writes to their values.
fake_ld 'for word; do shift
  case $previous in --scribble | -hidden-scribble) echo scribble >"$word" ;; *) case $word in *scribble) ;; *) set -- "$@" "$word" ;; esac ;; esac
  previous=$word
done; exec $real "$@"'
cksum ./*.[oa] >before
for option in --scribble -hidden-scribble; do
  for value in new.txt new.txt -lfile; do
    links -Bfake gpu.a -Wl,$option,$value main.o
    is_quiet
    grep -q scribble "./$value"
    cksum ./*.[oa] | diff before -
  done
done
launches apply_first
not cudald main.o gpu.a -Wl,-Map,main.o 2>messages
says 'main.o is also an input'
