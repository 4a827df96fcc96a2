#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee callee_whole
archive gpu.a caller.o
refuses main.o gpu.a
says 'device function twice(int)' 'gpu.a(caller.o) calls it' 'no object or static library'
archive whole.a callee_whole.o
refuses main.o caller.o whole.a
says 'whole.a(callee_whole.o) defines it' -dc
nvcc_shared libcallee.so callee.o
refuses main.o caller.o -L. -lcallee
says libcallee.so 'static library'
