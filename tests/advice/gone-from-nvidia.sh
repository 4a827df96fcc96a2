#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

nvidia_library kit/libcudnn.so.9 'int cudnnRNNForward() {}'
calls cudnnRNNForwardInference
refuses calls.o -Lkit -lcudnn
says 'removed in cuDNN 9'
calls "$(advice 'cudnn[A-Za-z]*')"
links calls.o -Lkit -lcudnn

echo '#include <helper_cuda.h>' >sample.c
not cudald -c sample.c 2>messages
says cuda-samples
mkdir Common
touch Common/helper_cuda.h
cudald -c sample.c -I"$(advice Common)"

[[ -e $include/nvtx3/nvToolsExt.h ]] || exit 0
printf '#include "nvToolsExt.h"\nint main(void) { nvtxRangePop(); }\n' >range.c
links range.c
./app
