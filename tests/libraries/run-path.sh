#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main whole
toolkit_tree kit lib64
export CUDA_HOME=$work/kit CUDALD_RUNTIME=shared
links main.o whole.o
[[ $(run_path) == "$work/kit/lib64" ]]
ldd app | contains "$work/kit/lib64/libcudart"
links --cudald-rpath=off main.o whole.o
[[ -z $(run_path) ]]
