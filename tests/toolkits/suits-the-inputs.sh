#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_cuda_13
needs_extra cuda-12
new=$cuda old=$extras/cuda-12
fixtures main alone
PATH=$old/bin:$PATH links main.o alone.o
is_quiet
starts

use_toolkit "$old/bin"
fixtures main_both whole alone2
c++ -shared whole.o -L"$lib" -lcudart -o libold.so
PATH=$new/bin:$PATH links main_both.o alone2.o -L. -lold
is_quiet
ldd app | contains 'cuda-12/.*libcudart.so.12'
launches apply_first apply_second
