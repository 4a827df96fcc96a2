#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs clang ld.lld
fixtures main nested
# shellcheck disable=SC2016
fake_ld 'echo >>runs; exec $real "$@"'
for option in -O2 -fuse-ld=lld --ld-path="$(command -v ld.lld)" -Bfake; do
  links clang "$option" main.o nested.o
  is_quiet
  [[ $option != *lld ]] || readelf -p .comment app | contains LLD
  starts
done
[[ -e runs ]]
launches outer_first
