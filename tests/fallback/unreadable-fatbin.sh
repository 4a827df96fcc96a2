#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main alone
nvcc_dlink dlink.o alone.o
patch_module alone.o 20 '\0\0\0\0'
line=(c++ main.o alone.o dlink.o -L"$lib" -lcudart_static)
leaves_alone "${line[@]}"
says 'warning: cannot read alone.o'
rm app
refuses --cudald-strict "${line[@]}"
