#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_debug callee_debug
for option in -G -O2; do
  nvcc_dlink dlink.o "$option" caller_debug.o callee_debug.o
  touch -d '1 hour ago' dlink.o
  links main.o caller_debug.o callee_debug.o dlink.o
  is_quiet
done
