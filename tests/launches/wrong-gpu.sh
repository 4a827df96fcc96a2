#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main_both alone2 whole
whole_for() { nvcc -w -c -DALONE "$sources/caller.cu" -o old.o "$@"; }
whole_for -gencode=arch=compute_80,code=sm_80
links main_both.o alone2.o old.o
says 'the kernels of old.o cannot run on sm_90 [allow=wrong-gpu]' 'only sm_80'
fix=$(advice '-gencode[^ ]*')
nvcc_dlink dlink.o alone2.o
leaves_alone c++ main_both.o alone2.o old.o dlink.o -L"$lib" -lcudart_static
says wrong-gpu
links c++ main_both.o alone2.o whole.o dlink.o -L"$lib" -lcudart_static --cudald-gpus=sm_80
says 'alone2.o and whole.o cannot run on sm_80'

# With no device link and no setting, each object may be for a GPU of its own.
fixtures main
links main.o old.o
is_quiet
links main.o old.o --cudald-gpus=sm_86,sm_90
says 'old.o cannot run on sm_90 [allow=missing-kernels]'
links main.o old.o --cudald-gpus=sm_80,sm_86
is_quiet

whole_for -gencode=arch=compute_80,code=sm_80 "$fix"
links main_both.o alone2.o old.o
is_quiet
launches apply_first apply_second
whole_for -arch=compute_80
links main_both.o alone2.o old.o
is_quiet
starts
