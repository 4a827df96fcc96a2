#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main whole kernel
mkdir system build
for kind in so a; do
  if [[ $kind == so ]]; then
    nvcc_shared system/libk.so kernel.o
    nvcc_shared build/libk.so whole.o
  else
    rm system/* build/*
    archive system/libk.a kernel.o
    archive build/libk.a whole.o
  fi
  for linker in $(linkers); do
    refuses -fuse-ld="$linker" main.o -Lsystem -Lbuild -lk
    says "first is in build/libk.$kind, which system/libk.$kind hides"
  done
  links main.o -Lsystem -Lbuild "$(advice 'build/[^ ]*')"
done

shared_library system/libplain.so 'int older;'
shared_library build/libplain.so 'int first(void) { return 0; }'
refuses main.o -Lsystem -Lbuild -lplain
not grep -q cudald: messages
