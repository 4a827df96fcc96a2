#!/usr/bin/env bash
# An environment's copy must not break a link that the toolkit's copy serves.
. "$(dirname "$0")/../common.bash"

toolkit_tree kit lib64
environment v
export CUDA_HOME=$work/kit VIRTUAL_ENV=$work/v
wheel_library "$site/cutensor/lib/libcutensor.so.1" 'void cutensorCreate(void) {}'
nvidia_library kit/lib64/libcutensor.so.2 'void cutensorCreate(void) {} void cutensorContract(void) {}'
compile static.c 'void cutensorCreate(void) {}'
archive kit/lib64/libcutensor_static.a static.o
calls cutensorCreate cutensorContract
links calls.o
loads app libcutensor kit/lib64
calls cutensorCreate
links calls.o -l:libcutensor.so.2
loads app libcutensor kit/lib64
for option in -lcutensor_static -static; do
  links calls.o $option
  not depends_on cutensor
  ./app
done
