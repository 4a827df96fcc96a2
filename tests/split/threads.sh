#!/usr/bin/env bash
# Large inputs are unpacked and copied on several threads, which changes no byte of the output.
. "$(dirname "$0")/../common.bash"

fixtures main
probe first '__device__ char table[9 << 20] = {42};' '*cell = table[*cell]' -Xfatbin=-compress=false
probe other '__device__ char more[9 << 20] = {42};' '*cell = more[*cell]' -Xfatbin=-compress=false
links main.o first.o other.o --cudald-jobs=1 --cudald-cache=off -o want
links main.o first.o other.o --cudald-jobs=4 --cudald-cache=off
cmp want app
holds __nv_relfatbin 'compute_90 compute_90'
launches first_kernel other_kernel
