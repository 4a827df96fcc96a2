#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_extra cuda-12.0
use_toolkit "$extras/cuda-12.0/bin"
(($(cc -dumpversion) <= 12)) || skip "CUDA 12.0 needs gcc 12 or older"
fixtures main nested caller_lto callee_lto caller callee_90a
for objects in nested.o 'caller_lto.o callee_lto.o' 'caller.o callee_90a.o'; do
  # shellcheck disable=SC2086
  links main.o $objects
  is_quiet
  registers apply_first
done
