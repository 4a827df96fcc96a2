#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_lto callee_lto
not cudald --check c++ main.o caller_lto.o callee_lto.o >report
contains 'nvcc -dlink -dlto -gencode' <report

echo 'not C' >broken.c
not cudald --check make broken 2>messages
says 'make exited'
not contains 'clean it first' <messages
