#!/usr/bin/env bash
# A -l that the linker would find in a system folder comes from the chosen toolkit all the same.
. "$(dirname "$0")/../common.bash"

fixtures main whole
toolkit_tree kit lib64
CUDA_HOME=$work/kit links -lcudart main.o whole.o
[[ $(run_path) == "$work/kit/lib64" ]]
