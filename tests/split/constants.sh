#!/usr/bin/env bash
# More of them than one image holds.
. "$(dirname "$0")/../common.bash"

fixtures main_both
too_many_constants
links main_both.o first.o second.o
is_quiet
has_images 2
launches first_kernel second_kernel
rm app
cudald --explain main_both.o first.o second.o -o app >commands
sh commands
launches first_kernel second_kernel
rm app
refuses --cudald-split=off main_both.o first.o second.o
says 'constant data'

# As few images as will do, and one where pruning leaves room.
probe small '__constant__ char table_small[100] = {42};' '*cell = table_small[*cell]'
probe plain '' '*cell = 42'
links main_both.o first.o small.o second.o plain.o
has_images 2
probe second '__constant__ char table_second[40000] = {42};' '*cell = 42'
links main_both.o first.o second.o
has_images 1
