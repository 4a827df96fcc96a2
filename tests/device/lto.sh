#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_lto callee_lto callee nested_lto
for objects in 'caller_lto.o callee_lto.o' 'caller_lto.o callee.o' nested_lto.o; do
  # shellcheck disable=SC2086
  links main.o $objects
  is_quiet
  launches apply_first
done
