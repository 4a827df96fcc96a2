#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee callee_stale
# shellcheck disable=SC2016
fake_tool nvlink 'echo >>'"$work"'/runs; exec $real "$@"'
runs() { [[ $(wc -l <runs) == "$1" ]] || fail "nvlink ran $(wc -l <runs) times, not $1"; }
links main.o caller.o callee.o -o miss
mkdir elsewhere
cp caller.o callee.o elsewhere
links main.o elsewhere/*r.o elsewhere/*e.o -o hit
runs 1
cmp miss hit
objcopy --add-section .host-only=main.o caller.o
links main.o caller.o callee.o
runs 1
touch -r callee.o callee_stale.o
cp -p callee_stale.o callee.o
links main.o caller.o callee.o
runs 2
links --cudald-nvlink-flags=-w main.o caller.o callee.o
touch -d '1 hour ago' kit/bin/nvlink
links main.o caller.o callee.o
links --cudald-cache=off main.o caller.o callee.o
runs 5
[[ $(stat -c %a cache/cudald) == 700 ]]
