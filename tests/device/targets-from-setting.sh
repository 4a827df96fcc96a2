#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_multi callee_multi
links --cudald-arch=sm_86,sm_90 main.o caller_multi.o callee_multi.o
has_code 86 apply_first
not has_code 80 apply_first
launches apply_first
