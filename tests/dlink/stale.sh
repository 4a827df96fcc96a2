#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee callee_stale
links -dlink caller.o callee_stale.o -o dlink.o
touch dlink.o
links main.o caller.o callee.o dlink.o
says 'replaced the device link in dlink.o' 'before its modules were last compiled'
launches apply_first

# It takes no nvlink to see that one is good.
links -dlink caller.o callee.o -o dlink.o
archive libgpu.a caller.o callee.o dlink.o
fake_tool nvlink 'exit 1'
CUDALD_STRICT=on leaves_alone c++ main.o libgpu.a -L"$lib" -lcudart_static
is_quiet
