#!/usr/bin/env bash
# An entry becomes code in the program, so the default folder must be private. A named one need not be.
. "$(dirname "$0")/../common.bash"

fixtures main alone
is_hit() {
  links --cudald-verbose main.o alone.o "$@"
  grep -q 'from the cache' messages
}
links main.o alone.o
[[ $(stat -c %a cache/cudald cache/cudald/* | xargs) == '700 600' ]]
is_hit
chmod 777 cache/cudald
not is_hit
cudald --doctor 2>messages >/dev/null
says 'is not yours alone'
is_hit --cudald-cache=cache/cudald
rm cache/cudald/*
links main.o alone.o
[[ -z $(ls cache/cudald) ]]
chmod 700 cache/cudald
if ((EUID == 0)); then
  links main.o alone.o
  chown nobody cache/cudald/*
  not is_hit
  chown nobody cache/cudald
  not is_hit
fi
