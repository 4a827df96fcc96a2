#!/usr/bin/env bash
# An entry of a kind that cudald does not know says nothing against a device link.
. "$(dirname "$0")/../common.bash"

fixtures main caller callee_90only
nvcc_dlink dlink.o caller.o callee_90only.o
patch_module callee_90only.o 16 '\x40'
touch -d '1 hour ago' dlink.o
leaves_alone c++ main.o caller.o callee_90only.o dlink.o -L"$lib" -lcudart_static
is_quiet
