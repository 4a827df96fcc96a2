#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

shared_library kit/lib64/libcudart.so.12 'int cudaFree(void *p) { return 0; }'
shared_library own/libown.so 'int own(void) { return 0; }'
compile main.c 'int main(void) { return own() + cudaFree(0); }'
export CUDALD_TOOLKIT=$work/kit
LD_RUN_PATH=$work/own links main.o -Lown -lown
[[ $(run_path) == "$work/own:$work/kit/lib64" ]]
# shellcheck disable=SC2016
relative='$ORIGIN/own:$ORIGIN/kit/lib64'
links main.o -Lown -lown -Wl,-rpath,"$relative"
[[ $(run_path) == "$relative" ]]
./app
