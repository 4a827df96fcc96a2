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

# A device link beside the modules is still theirs.
links -dlink -arch=sm_90 caller_multi.o callee_multi.o -o dlink.o
archive liblinked.a caller_multi.o dlink.o callee_multi.o
for mode in size none; do
  slims --compress=$mode liblinked.a
  leaves_alone c++ main.o liblinked.a -L"$lib" -lcudart_static
  is_quiet
done

ar rcsT thin.a bulky.o
left_alone thin.a --gpus=sm_90
says 'thin archive'
