#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main main_both caller_lto callee_lto nested_lto
CODE=-gencode=arch=compute_90,code=lto_90
probe second '' '*cell = 42'
links --cudald-split=always main_both.o caller_lto.o callee_lto.o second.o
is_quiet
has_images 2
launches apply_first second_kernel
not has_code 90 twice

# Members are found as in one image, and libcudadevrt goes with its caller.
archive libcallee.a callee_lto.o
links --cudald-split=always main_both.o caller_lto.o second.o libcallee.a
is_quiet
has_images 2
launches apply_first second_kernel
links --cudald-split=always main_both.o second.o nested_lto.o
is_quiet
has_images 2
launches outer_first apply_first second_kernel

# After an edit, only its own group is read and linked again.
links --cudald-split=always main_both.o caller_lto.o callee_lto.o second.o
probe second '' '*cell = 41; *cell += threadIdx.x + 1'
links --cudald-split=always --cudald-verbose main_both.o caller_lto.o callee_lto.o second.o
(($(grep -c 'running .*nvlink -m64' messages) == 2))
mv app warm
links --cudald-split=always --cudald-cache=off --cudald-jobs=1 main_both.o caller_lto.o callee_lto.o second.o
cmp warm app

too_many_constants
links main_both.o first.o second.o
is_quiet
has_images 2
launches first_kernel second_kernel
