#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main main_both caller callee
too_many_constants
cat >Makefile <<EOF
works: ; \$(NVCC) -arch=sm_90 -dlink caller.o callee.o -o dlink.o && c++ main.o caller.o callee.o dlink.o -L$lib -lcudart_static -o app
fails: ; \$(NVCC) -arch=sm_90 -dlink first.o second.o -o dlink.o && c++ main_both.o first.o second.o dlink.o -L$lib -lcudart_static -o app
whole: ; \$(NVCC) -arch=sm_90 main_both.o first.o second.o -o app
EOF
printf '#!/bin/sh\nexec "%s" "$@"\n' "$cuda/bin/nvcc" >wrapper
chmod +x wrapper
for NVCC in nvcc "$cuda/bin/nvcc" ./wrapper; do
  export NVCC
  cudald --run make -s works 2>messages
  is_quiet
  not is_cudalds app
  cudald --run --cudald-device-link=always make -s works 2>messages
  is_quiet
  is_cudalds app
  holds __nv_relfatbin 'compute_90 compute_90'
  launches apply_first
  for rule in fails whole; do
    cudald --run make -s $rule 2>messages
    is_quiet
    launches first_kernel second_kernel
  done
done

# A space cannot stand in LD_PRELOAD.
mkdir 'a prefix'
cp -a "$prefix"/{bin,libexec} 'a prefix'
'a prefix/bin/cudald' --run cudald --run make -s fails 2>messages
is_quiet
'a prefix/bin/cudald' --run make -s fails 2>messages
is_quiet
is_tidy
