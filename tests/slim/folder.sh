#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

bulky_object
mkdir -p 'my app/lib'
c++ -shared bulky.o -o 'my app/lib/libk.so'
nvidia_library 'my app/lib/libcurand.so.10' 'int curandCreateGenerator;' bulky.o
cp 'my app/lib/libcurand.so.10' original
CODE=-gencode=arch=compute_80,code=sm_80 compile old.cu '__global__ void old() {}'
cp old.o bulky.cu 'my app'

not cudald --slim --gpus=sm_90 'my app' >table 2>messages
says "passed over NVIDIA's" libcurand.so.10 'left my app/old.o as it is'
cmp original 'my app/lib/libcurand.so.10'
cmp old.o 'my app/old.o'
holds .nv_fatbin sm_90 'my app/lib/libk.so'

slims --gpus=sm_90 'my app/lib/libcurand.so.10'
holds .nv_fatbin sm_90 'my app/lib/libcurand.so.10'
