#!/usr/bin/env bash
# A chain of calls through LTO members takes few runs of nvlink, and none the second time.
. "$(dirname "$0")/../common.bash"

fixtures main caller_lto
for i in {0..11}; do
  own=link$i next="link$((i + 1))(x)"
  ((i > 0)) || own=twice
  ((i < 11)) || next='2 * x'
  echo "__device__ int link$((i + 1))(int); __device__ int $own(int x) { return $next; }" >"link$i.cu"
done
echo '__device__ int link99(int); __device__ int unneeded(int x) { return link99(x); }' >link50.cu
nvcc -dc -gencode=arch=compute_90,code=lto_90 link*.cu
archive chain.a link*.o
# shellcheck disable=SC2016
fake_tool nvlink 'echo >>'"$work"'/runs; exec $real "$@"'
ln -s "$cuda/nvvm" kit
links main.o caller_lto.o chain.a
is_quiet
launches apply_first
(($(wc -l <runs) <= 6))
readelf -p __nv_module_id app | not contains link50
rm runs
links main.o caller_lto.o chain.a
[[ ! -e runs ]]
