#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures caller whole
leaves_alone cc -shared caller.o
says warning 'twice(int)' 'with no repair' device-link=off
rm app
refuses --cudald-strict -shared caller.o
CUDALD_TOOLKIT=$work/nowhere leaves_alone cc -shared whole.o
says warning 'no CUDA toolkit' add-libraries=off
rm app
# nvcc refuses this line, so there is nothing to fall back on.
refuses nvcc -arch=sm_90 -shared caller.o
says 'twice(int)'
