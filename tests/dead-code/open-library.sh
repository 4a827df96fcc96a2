#!/usr/bin/env bash
# A later device link may take any form that can supply the GPU.
. "$(dirname "$0")/../common.bash"

fixtures caller_multi callee_multi
links --cudald-gpus=sm_86 --cudald-device-link=off -shared caller_multi.o callee_multi.o -o libopen.so
holds __nv_relfatbin 'sm_80,sm_86 sm_80,sm_86' libopen.so
