#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

compile version.c '#include <cuda.h>
  int version(void) { int number = 0; CUresult error = cuDriverGetVersion(&number); return error ? -error : number; }' -I"$include"
compile main.c 'int main(void) { printf("%d", version()); }'
shared_library driver/libcuda.so.1 'int cuDriverGetVersion(int *number) { *number = 7; return 0; }'

links --cudald-lazy=cuda -shared version.o -Wl,-z,now -o libv.so
is_quiet
not depends_on cuda libv.so
nm -D libv.so | not contains 'cuDriver|cudald'
reports 'file["libraries"][0]["name"] == "libcuda.so.1" and file["libraries"][0]["optional"]' libv.so
cc main.o ./libv.so -o app
[[ $(LD_LIBRARY_PATH=driver ./app) == 7 ]]
has_gpu || [[ $(./app) == -100 ]]

explains --cudald-lazy=cuda main.o version.o
not depends_on cuda
[[ $(LD_LIBRARY_PATH=driver ./app) == 7 ]]
