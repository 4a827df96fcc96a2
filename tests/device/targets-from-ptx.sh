#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee_80 caller_ptx callee_ptx
links main.o caller.o callee_80.o
says 'dropped the target sm_80'
launches apply_first
links main.o caller_ptx.o callee_ptx.o
is_quiet
has_code 80 apply_first
registers apply_first
