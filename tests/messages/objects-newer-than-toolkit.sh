#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_cuda_13
needs_extra cuda-12
needs_extra cuda-12.0
fixtures main alone whole
for object in alone.o whole.o; do
  refuses --cudald-toolkit="$extras/cuda-12" main.o $object
  says $object "CUDA $release" 'CUDA 12.9'
done
use_toolkit "$extras/cuda-12/bin"
fixtures alone
refuses --cudald-toolkit="$extras/cuda-12.0" main.o alone.o
says alone.o 'CUDA 12.9' 'CUDA 12.0'
