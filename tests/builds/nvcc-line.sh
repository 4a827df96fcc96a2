#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_multi callee_multi
line=(-gencode 'arch=compute_90,code=sm_90' -Xcompiler -fPIC main.o caller_multi.o callee_multi.o)
nvcc "${line[@]}" -o want
links "${line[@]}"
is_quiet
cmp want app
