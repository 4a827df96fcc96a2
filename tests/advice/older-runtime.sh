#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

nvidia_library old/libcudart.so.11.0 'int cudaMalloc(void) {}'
calls cudaMalloc cudaLaunchKernelExC
for linker in $(linkers); do
  refuses -fuse-ld="$linker" calls.o -Lold -lcudart
  says cudaLaunchKernelExC 'old/libcudart.so, which is older' calls.o
  links -fuse-ld="$linker" "$(advice '-L[^ ]*')" calls.o -Lold -lcudart
  LD_LIBRARY_PATH=$lib ./app
done

# A name that CUDA 13 has dropped is still too new for CUDA 11.
calls cudaGetDeviceProperties_v2
refuses calls.o -Lold -lcudart
says 'which is older' 'CUDA 12.0 or later'

# A library is told, too, and a name that nvcc wrote is no typo.
calls __cudaGetKernel
links -shared calls.o -Lold -lcudart
says __cudaGetKernel 'which is older' '[allow=old-library]'
not contains 'did you mean' <messages
links -shared "$(advice '-L[^ ]*')" calls.o -Lold -lcudart
is_quiet
