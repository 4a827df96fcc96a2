#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

bulky_object
fixtures main caller_multi callee_multi weigher
slims --gpus=sm_90 bulky.o -o slim.o
holds .nv_fatbin compute_90,sm_80,sm_90 bulky.o
holds .nv_fatbin sm_90 slim.o
plain_link main.o slim.o
launches lookup

# The index must follow the members that move.
objcopy --redefine-sym first=other bulky.o
archive libk.a bulky.o weigher.o caller_multi.o callee_multi.o
slims --gpus=sm_90 libk.a
(($(size_of libk.a) < 300000))
nvcc -arch=sm_90 main.o libk.a -o app
starts
ar x libk.a callee_multi.o
holds __nv_relfatbin sm_90 callee_multi.o

ar rcsT thin.a bulky.o
left_alone thin.a --gpus=sm_90
says 'thin archive'
