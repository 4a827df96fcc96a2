#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_multi callee_multi
mkdir 'a folder'
archive 'a folder/libcallee.a' callee_multi.o
printf '\xef\xbb\xbfcaller_multi.o\r\n\r\n"-La folder" -lcallee,m\r\n' >options
cudald --device-link --options-file options -gencode arch=compute_80,code=sm_80 -arch=sm_90 -m64
holds .nv_fatbin sm_80,sm_90 a_dlink.o
plain_link main.o caller_multi.o a_dlink.o 'a folder/libcallee.a'
launches apply_first

links -dlink -Xnvlink -v caller_multi.o callee_multi.o -arch=sm_90 -o dlink.o
says registers
links -dlink -Xnvlink -use-host-info main.o caller_multi.o callee_multi.o -o dlink.o
links -dlink caller_multi.o callee_multi.o -o dlink.o
cudald -dlink caller_multi.o callee_multi.o -o /dev/stdout | cmp - dlink.o
links --cudald-verbose -dlink caller_multi.o callee_multi.o -o again.o
says 'from the cache'
cmp dlink.o again.o

links -dlink main.o -o empty.o
plain_link main.o caller_multi.o callee_multi.o dlink.o empty.o

# What is more than a device link of objects stays nvcc's.
links -dlink -arch=sm_90 -rdc=true "$sources/callee.cu" -o source.o
not is_cudalds source.o
is_quiet
CUDALD_DEVICE_LINK=always links nvcc -dlink -cubin -arch=sm_90 caller_multi.o callee_multi.o -o linked.cubin
says 'nvcc makes the device link linked.cubin'
