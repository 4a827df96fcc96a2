#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

nvidia_library kit/lib64/libcudart.so.12 'int cudaFree(void *p) { return 0; } int cudaMalloc(void) { return 0; }'
nvidia_library old/libcudart.so.12 'int cudaMalloc(void) { return 0; }'
export CUDALD_TOOLKIT=$work/kit
compile main.c 'int main(void) { return cudaFree(0); }'
LD_LIBRARY_PATH=$work/old links main.o --cudald-runtime=shared
says "$work/old/libcudart.so.12 is older" 'lacks cudaFree' "fix: take $work/old out of LD_LIBRARY_PATH"
LD_LIBRARY_PATH=$work/old will_not_start ./app
./app

leaves_alone cc main.o -Lkit/lib64 -lcudart -Wl,-rpath,"$work/old",--disable-new-dtags
says 'through a run path' "fix: put $work/kit/lib64 first in the run path"
will_not_start ./app
leaves_alone cc main.o -Lkit/lib64 -lcudart -Wl,-rpath,"$work/kit/lib64:$work/old",--disable-new-dtags
is_quiet
./app
