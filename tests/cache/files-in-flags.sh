#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller
echo "$work/callee.cubin" >options
for flags in "$work/callee.cubin" "--options-file=$work/options"; do
  for version in -DSTALE -DMENDED; do
    nvcc -arch=sm_90 -rdc=true -cubin $version "$sources/callee.cu"
    links main.o caller.o --cudald-nvlink-flags="$flags" --cudald-cache-size=5000000000
  done
  links main.o caller.o --cudald-nvlink-flags="$flags" --cudald-cache=off -o want
  cmp want app
done
launches apply_first
