#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_extra cuda-13.3
own=$cuda
use_newest_toolkit
fixtures main {caller,callee}_lto
older=$extras/cuda-13.3/nvidia/cu13
PATH=$own/bin:$PATH links main.o caller_lto.o callee_lto.o
is_quiet
launches apply_first

# CUDA 13.3 has the same version of the IR, and cannot read it.
PATH=$older/bin:$PATH links main.o caller_lto.o callee_lto.o
is_quiet
launches apply_first
refuses main.o caller_lto.o callee_lto.o --cudald-toolkit="$older"
says 'CUDA 13.3' 'could not read the LTO IR' --cudald-toolkit
refuses main.o caller_lto.o callee_lto.o --cudald-toolkit="$own"
says 'newer than the toolkit' 'CUDA 13.3 or later'
