#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_multi callee_multi caller_90a callee
links main.o caller_multi.o callee_multi.o --cudald-gpus=sm_86,sm_90
is_quiet
has_code 86 apply_first
not has_code 80 apply_first
launches apply_first
links main.o caller_90a.o callee.o --cudald-gpus=sm_90
is_quiet
launches apply_first
refuses main.o caller_90a.o callee.o --cudald-gpus=sm_80
says 'sm_80 was asked for'
