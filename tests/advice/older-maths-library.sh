#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_library cusparse
mkdir old
compile old.c 'int cusparseCreate(void) {}'
archive old/libcusparse_static.a old.o
calls cusparseCreate cusparseSpMM
refuses calls.o old/libcusparse_static.a
says cusparseSpMM 'old/libcusparse_static.a, which is older'
links calls.o "$(advice '/[^ ]*libcusparse[^ ]*')"
./app
