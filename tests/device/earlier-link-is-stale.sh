#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee callee_stale
nvcc_dlink dlink.o caller.o callee_stale.o
touch -d '1 hour ago' dlink.o
archive gpu.a caller.o callee.o dlink.o
for input in gpu.a 'caller.o callee.o dlink.o'; do
  # shellcheck disable=SC2086
  links main.o $input -L"$lib" -lcudart -lstdc++
  says 'replaced the device link' dlink.o 'from before'
  launches apply_first
done
