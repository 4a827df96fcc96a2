#!/usr/bin/env bash
# libcudadevrt may lack sm_87, which matters only to a kernel that launches kernels.
. "$(dirname "$0")/../common.bash"

fixtures main
! grep -qa sm_87 "$lib/libcudadevrt.a" || skip "this libcudadevrt has sm_87"
lto=(-w -dc '-gencode=arch=compute_87,code=lto_87' '-gencode=arch=compute_90,code=lto_90' -DALONE "$sources/caller.cu")
nvcc "${lto[@]}" -o flat.o
links main.o flat.o
is_quiet
has_code 87 apply_first
launches apply_first
nvcc "${lto[@]}" -DNESTED -o nested.o
links main.o nested.o
says 'dropped the target sm_87' libcudadevrt
launches outer_first
