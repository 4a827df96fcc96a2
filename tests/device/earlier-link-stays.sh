#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main_both nested caller2 callee
nvcc_dlink dlink.o nested.o
touch -d '1 hour ago' dlink.o
archive gpu.a nested.o dlink.o
for input in gpu.a 'nested.o dlink.o'; do
  # shellcheck disable=SC2086
  links main_both.o caller2.o callee.o $input
  is_quiet
  launches outer_first apply_second
done
