#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

nvidia_library driver/libcuda.so.1 'int cuInit(void) {}'
calls cuInit cuTensorMapEncodeTiled
refuses calls.o -Ldriver -lcuda
says cuTensorMapEncodeTiled 'driver/libcuda.so, which is older' 'the GPU driver must be'
links "$(advice '-L[^ ]*')" calls.o -Ldriver -lcuda
is_quiet
