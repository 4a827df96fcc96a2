#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_multi callee_80only
links main.o caller_multi.o callee_80only.o
says 'dropped the target sm_90' callee_80only.o
for arch in 80 86 89; do has_code "$arch" apply_first; done
refuses --cudald-strict main.o caller_multi.o callee_80only.o
