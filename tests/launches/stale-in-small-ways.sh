#!/usr/bin/env bash
# In each case the instructions stay the same.
. "$(dirname "$0")/../common.bash"

code='__device__ int x, y, table[SIZE]; __global__ void fill() { x = y = table[0] = 1; }
  __global__ void __launch_bounds__(BOUND) get(int *p) { __shared__ int tile[TILE]; tile[*p] = VARIABLE; *p = tile[1]; }
  int main(int n, char **) { if (n > 1) fill<<<1, 1>>>(), get<<<1, 1>>>(0); }'
build() { compile gpu.cu "$code" -dc -DSIZE=4 -DBOUND=64 -DTILE=8 -DVARIABLE=x "$@"; }
build
nvcc_dlink dlink.o gpu.o
touch -d '1 hour ago' dlink.o
line=(c++ gpu.o dlink.o -L"$lib" -lcudart_static)
leaves_alone "${line[@]}"
is_quiet
for change in -DSIZE=8 -DBOUND=128 -DTILE=16 -DVARIABLE=y; do
  build "$change"
  links "${line[@]}"
  says 'replaced the device link in dlink.o'
done

# Only strict doubts a link that is newer than its modules.
touch dlink.o
leaves_alone "${line[@]}"
refuses "${line[@]}" --cudald-strict
says dlink.o 'from before'
