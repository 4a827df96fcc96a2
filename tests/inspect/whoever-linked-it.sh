#!/usr/bin/env bash
# An image has no PTX, but the driver links the modules' own for a later GPU.
. "$(dirname "$0")/../common.bash"
fixtures main caller_80 callee_80
nvcc -arch=sm_80 -Xcompiler -fPIC -dlink caller_80.o callee_80.o -o dlink.o
for linker in $(linkers); do
  for form in -pie -no-pie -shared; do
    c++ "-fuse-ld=$linker" $form -s main.o caller_80.o callee_80.o dlink.o "$lib/libcudart_static.a" -ldl -lrt -lpthread -o app
    reports 'file["runs_on"] == ["sm_80", "sm_86", "sm_89"] and "sm_90" in file["runs_after_compiling"]
      and "sm_75" not in file["runs_after_compiling"] and file["runs_on_future_gpus"]
      and not file["stops"] and file["driver_for_ptx"]' --cudald-gpus=sm_90 app
    [[ $form == -shared ]] || starts
  done
done

fixtures callee_80only
nvcc -arch=sm_80 main.o caller_80.o callee_80only.o -o app
not cudald --inspect --cudald-gpus=sm_90 app
if has_gpu; then not ./app; fi
