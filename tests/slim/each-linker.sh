#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

# The fatbins behind the bulky one have to move, and the modules' lie in a section of their own.
bulky_object
fixtures main weigher caller_multi callee_multi
objcopy --redefine-sym first=second caller_multi.o
nvcc -Xcompiler -fPIC -dlink -gencode=arch=compute_{80\,code=sm_80,90\,code=sm_90} call*_multi.o -o dlink.o
for linker in $(linkers); do
  for kind in -pie -no-pie -Wl,-z,pack-relative-relocs; do
    [[ $linker != gold || $kind != -Wl* ]] || continue
    [[ $linker != lld || $kind != -Wl* ]] || kind=-Wl,--pack-dyn-relocs=relr,-z,notext
    plain_link -fuse-ld="$linker" "$kind" -Wl,--build-id,--wrap=__cudaRegisterFatBinary \
      main.o weigher.o bulky.o call*_multi.o dlink.o
    # glibc wants a version that older linkers do not ask for.
    if { ./app 2>&1 || true; } | contains 'DT_RELR without'; then continue; fi
    before=$(size_of app)
    slims --gpus=sm_90 app
    is_quiet
    (($(size_of app) < before - 190000)) || fail "$linker $kind: $before became $(size_of app)"
    registers_forms app sm_90
    strip app 2>messages
    is_quiet
    registers_forms app sm_90
    starts
  done
done
