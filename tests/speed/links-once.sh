#!/usr/bin/env bash
# A repair that the inputs prove takes one run of the linker.
. "$(dirname "$0")/../common.bash"

needs_library cublas
calls cublasCreate_v2 cudaFree
# shellcheck disable=SC2016
fake_ld 'echo run >>runs; exec $real "$@"'
links -Bfake calls.o
[[ $(wc -l <runs) == 1 ]]
