#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_80 callee_80
links main.o caller_80.o callee_80.o
holds .nv_fatbin sm_80
holds __nv_relfatbin 'compute_80 compute_80'
registers apply_first
cudald --inspect --cudald-gpus=sm_80,sm_90 app
