#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

nvidia_library kit/lib64/libcudart.so.12 'int cudaMalloc(void) {}'
calls cudaMalloc cudaGetDriverEntryPointByVersion
export CUDA_HOME=$work/kit
refuses calls.o
says cudaGetDriverEntryPointByVersion 'kit/lib64/libcudart.so, which is older'
links calls.o "$(advice '--cudald-toolkit=.*')"
./app

# No toolkit here has this one.
unset CUDA_HOME
if [[ $release == 12.* || $release == 13.0 ]]; then
  calls cudaGreenCtxCreate
  refuses calls.o
  says 'fix: install CUDA 13.1 or later'
fi
