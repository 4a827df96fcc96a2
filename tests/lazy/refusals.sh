#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

nvidia_library kit/libcublas.so.13 'int cublasCreate_v2() {} int cublasCount; char *cublasGetStatusName() {}'
calls cublasGetStatusName
refuses --cudald-lazy=cublas calls.o -Lkit -lcublas
says calls.o cublasGetStatusName 'returns no status' fix:

compile main.c 'extern int cublasCount; int main(void) { return cublasCount; }'
refuses --cudald-lazy=cublas main.o -Lkit -lcublas
says cublasCount 'is a variable'

calls cublasCreate_v2 helper
shared_library libhelper.so 'void helper(void) { cublasCreate_v2(); }' -Lkit -lcublas
refuses --cudald-lazy=cublas calls.o ./libhelper.so -Lkit -lcublas
says libhelper.so 'would load it at the start'

refuses --cudald-lazy=cudart calls.o
says lazy cudart
