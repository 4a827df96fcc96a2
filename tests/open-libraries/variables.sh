#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main_both
probe first '__device__ int level; __managed__ int seen;' 'seen = level = *cell = 42'
probe second 'extern __device__ int level; extern __managed__ int seen;' '*cell = (level + seen) / 2'
open_library first first.o
links main_both.o second.o -L. -lfirst
is_quiet
launches first_kernel second_kernel
open_library second second.o -L. -lfirst
links main_both.o -L. -lsecond -lfirst --cudald-split=always
has_images 1
launches first_kernel second_kernel
