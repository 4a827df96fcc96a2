#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee
echo 'SECTIONS { .own : { *callee.o(.text) } } INSERT AFTER .text;' >own.ld
links main.o caller.o callee.o -Wl,-T,own.ld
is_quiet
holds __nv_relfatbin 'compute_90,sm_90 compute_90,sm_90'
links --cudald-gpus=sm_90 main.o caller.o callee.o -Wl,-T,own.ld
says own.ld allow=kept-gpu-code
launches apply_first
