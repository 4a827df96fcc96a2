#!/usr/bin/env bash
# Only the edited module is linked again, and the cache leaves no mark.
. "$(dirname "$0")/../common.bash"

fixtures main_both alone alone2
# shellcheck disable=SC2016
fake_tool nvlink 'echo >>'"$work"'/runs; exec $real "$@"'
export CUDALD_SPLIT=always
links main_both.o alone.o alone2.o
has_images 2
probe second '' '*cell = 42'
links main_both.o alone.o second.o
[[ $(wc -l <runs) == 3 ]]
launches apply_first second_kernel
links --cudald-cache=off --cudald-jobs=1 main_both.o alone.o second.o -o cold
cmp cold app
