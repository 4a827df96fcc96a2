#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

! grep -qa sm_87 "$lib/libcudadevrt.a" || skip "this libcudadevrt has sm_87"
fixtures main
build() { nvcc -w -dc -gencode=arch=compute_87,code=sm_87 -DALONE "$sources/caller.cu" -o gpu.o "$@"; }
build -DNESTED
refuses main.o gpu.o
says 'kernels cannot launch kernels on sm_87' 'dynamic parallelism is used in gpu.o' 'from the host'
build
links main.o gpu.o
is_quiet

build -DNESTED -gencode=arch=compute_90,code=sm_90
links main.o gpu.o
says 'dropped the target sm_87' 'fix: do not build for sm_87'
refuses main.o gpu.o --cudald-arch=sm_87,sm_90
says 'dynamic parallelism'
links main.o gpu.o --cudald-arch=sm_90
is_quiet
launches outer_first
