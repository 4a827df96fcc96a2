#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee
archive libgpu.a callee.o
# nvcc's own device link does not see what -Xlinker names.
printf '%s\r\n' 'main.o caller.o' '--linker-options -L.,-lgpu' >inputs
echo '--gpu-architecture=sm_80 -arch sm_90 --options-file inputs' >options
for start in 'nvcc --options-file=options' '-optf options'; do
  # shellcheck disable=SC2086
  links $start
  not grep cudald messages
  launches apply_first
done
rm app
cudald --explain nvcc -optf options --output-file app --library m,dl | sh -e
starts
links nvcc -arch=sm_90 -shared -nodlink -cudart none caller.o
is_quiet
nm -D app | contains 'U __cudaRegisterLinkedBinary'
nm -D app | contains 'U cudaMalloc'
