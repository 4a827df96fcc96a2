#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_debug callee_debug callee
for callee in callee.o callee_debug.o; do
  links main.o caller_debug.o "$callee"
  is_quiet
  has_code 90 '\.debug_info'
  launches apply_first
done
