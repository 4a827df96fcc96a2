#!/usr/bin/env bash
# A long chain, in reverse, under tight limits on open files and arguments.
. "$(dirname "$0")/../common.bash"

compile link.c 'void fBBBBBB(void); void fAAAAAA(void) { fBBBBBB(); }'
python3 "$tests/tools/multiply.py" link.o 6000 plain
printf 'plain%d.o\n' $(seq 2999 -1 0) >archived
printf 'plain%d.o\n' $(seq 3000 5999) >loose
ar rcs chain.a @archived
fixtures main
compile gpuAAAAAA.cu '__device__ int dBBBBBB(int); __device__ int dAAAAAA(int x) { return dBBBBBB(x); }' \
  -rdc=true --no-compress
python3 "$tests/tools/multiply.py" gpuAAAAAA.o 400 gpu
ar rcs gpu.a gpu[1-9]*.o
fixtures alone
ulimit -n 128 -s 512
links chain.a gpu.a main.o alone.o gpu0.o @loose
[[ $(readelf -p __nv_module_id app | grep -c def) == 401 ]]
starts
