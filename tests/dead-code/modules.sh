#!/usr/bin/env bash
# What the image has goes, and what the driver may fall back on stays.
. "$(dirname "$0")/../common.bash"

needs_cuda_13
fixtures main {caller,callee}{,_multi,_lto,_100}
links main.o caller.o callee.o
holds __nv_relfatbin 'compute_90 compute_90'
links main.o caller_lto.o callee_lto.o
holds __nv_relfatbin '- -'
launches apply_first
links --cudald-arch=sm_80,sm_89 main.o caller_multi.o callee_multi.o
holds __nv_relfatbin 'sm_86,sm_90 sm_86,sm_90'
registers apply_first
cudald --inspect --cudald-gpus=sm_80,sm_90 app
links --cudald-arch=sm_100a main.o caller_100.o callee_100.o
holds __nv_relfatbin 'sm_100 sm_100'
