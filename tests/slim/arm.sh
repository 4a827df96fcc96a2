#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

use_arm_toolkit
bulky_object
compile more.cu '__global__ void more() {}' -gencode=arch=compute_80,code=sm_80
for kind in -pie -no-pie; do
  aarch64-linux-gnu-g++ "$kind" -Wl,--wrap=__cudaRegisterFatBinary main.o -xc "$sources/weigher.c" -xnone \
    bulky.o more.o -L"$lib" -lcudart_static -o app
  before=$(size_of app)
  slims --gpus=sm_90 app
  (($(size_of app) < before - 190000))
  EMULATOR=qemu-aarch64 registers_forms app sm_90
done
