#!/usr/bin/env bash
# The line's folders come first, then the environments, then the toolkit.
. "$(dirname "$0")/../common.bash"

toolkit_tree kit lib64
environment v
mkdir -p conda/conda-meta pip-build-env-x/overlay/bin
build=$work/pip-build-env-x/overlay/lib/python3.9/site-packages/cutensor/lib
for folder in kit/lib64 conda/lib "$site/cutensor/lib" "$build" own; do
  wheel_library "$folder/libcutensor.so.2" 'void cutensorCreate(void) {}'
done
calls cutensorCreate cudaFree
export CUDA_HOME=$work/kit
takes() {
  for option in -O1 -lcutensor -l:libcutensor.so.2; do
    cudald --explain calls.o "$option" "${@:2}" >messages
    says "$1/libcutensor.so.2"
  done
}
takes kit/lib64
export CONDA_PREFIX=$work/conda
takes conda/lib
export VIRTUAL_ENV=$work/v
takes "$site/cutensor/lib"
links calls.o -Lkit/lib64
is_quiet
loads app libcutensor "$site/cutensor/lib"
PATH=$work/pip-build-env-x/overlay/bin:$PATH
takes "$build"
takes own -Lown
