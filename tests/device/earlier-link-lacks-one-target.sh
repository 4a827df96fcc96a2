#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main_both caller_multi callee_multi alone2
nvcc_dlink dlink.o -gencode=arch=compute_80,code=sm_80 caller_multi.o callee_multi.o alone2.o 2>/dev/null
leaves_alone c++ main_both.o caller_multi.o callee_multi.o alone2.o dlink.o -L"$lib" -lcudart_static
says 'lacks kernels for sm_80' alone2.o
