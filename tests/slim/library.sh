#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs patchelf
bulky_object
fixtures main weigher alone2
nvcc_shared libk.so.1 bulky.o alone2.o weigher.o -Xlinker --wrap=__cudaRegisterFatBinary
ln -s libk.so.1 libk.so
cc main.o -L. -lk -o app
ln libk.so.1 cached
cp libk.so.1 original
chmod 750 libk.so.1

slims --gpus=9.0 --compress=size libk.so
contains '^ +before +after' <table
contains '%  libk.so$' <table
[[ -L libk.so && $(stat -c %a libk.so.1) == 750 ]]
cmp cached original
(($(size_of libk.so) < $(size_of original) - 390000))
registers_forms app sm_90

cp libk.so once
slims --gpus=9.0 --compress=size libk.so
cmp once libk.so
patchelf --set-rpath /a/long/path/that/needs/new/room libk.so.1
registers_forms app sm_90
launches lookup
