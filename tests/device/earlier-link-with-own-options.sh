#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee caller_ptx callee_ptx
try() {
  nvcc_dlink dlink.o "$@"
  rm -f gpu.a
  archive gpu.a dlink.o "${@: -2}"
  leaves_alone c++ main.o -Wl,--whole-archive,gpu.a,--no-whole-archive -L"$lib" -lcudart_static
  is_quiet
}
try -Xnvlink -Xptxas=-O0 caller_ptx.o callee_ptx.o
try -Xnvlink -maxrregcount=24 caller_ptx.o callee_ptx.o
try -Xnvlink -kernels-used=spare caller.o callee.o
