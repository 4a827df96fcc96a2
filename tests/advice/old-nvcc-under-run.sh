#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_cuda_13
needs_extra cuda-12
fixtures main alone
printf 'app:\n\tnvcc -arch=sm_90 main.o alone.o -o app\n' >Makefile
for verb in --run --check; do
  PATH=$extras/cuda-12/bin:$PATH not cudald $verb make 2>messages
  says "CUDA $release compiled alone.o" 'is CUDA 12.9' 'fix: put the nvcc of'
done
cudald --run make
starts
not cudald --run false 2>messages
is_quiet
