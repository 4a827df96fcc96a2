#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main whole
for linker in $(linkers); do
  refuses -fuse-ld="$linker" main.o whole.o /no/cuda-12.1/lib64/libcudart_static.a
  says /no/cuda-12.1 "CUDA $release"
  links -fuse-ld="$linker" main.o whole.o "$(advice '/[^ ]*libcudart_static.a')"
  rm app
done
if command -v clang >/dev/null; then
  refuses clang main.o whole.o /no/cuda/lib64/libcudart.so
  says /no/cuda "CUDA $release"
fi
for name in CUDA::cudart opencv_dep_cudart CUDA_CUDART_LIBRARY-NOTFOUND libcudart.so CUDA::cuda_driver; do
  refuses -shared whole.o "-l$name"
  says "-l$name stands for"
  links -shared whole.o "$(advice '-l(cudart|cuda)\b')"
  rm app
done
refuses main.o whole.o -lmy_cudart
not grep -q cudald: messages
