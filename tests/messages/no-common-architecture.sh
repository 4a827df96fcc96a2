#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_90only callee_80only callee
refuses main.o caller_90only.o callee_80only.o
says 'caller_90only.o  has sm_90' 'callee_80only.o  has sm_80'
refuses --cudald-arch=sm_80 main.o caller_90only.o callee.o
says 'sm_80 was asked for' 'callee.o         has sm_90, compute_90'
