#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_multi callee_multi
nvcc -gencode=arch=compute_80,code=sm_80 -gencode=arch=compute_90,code=sm_90 \
  -dlink caller_multi.o callee_multi.o -o prelink.o
line=(main.o caller_multi.o callee_multi.o prelink.o -L"$lib" -lcudart_static -lstdc++ -ldl -lrt -lpthread)
leaves_alone cc "${line[@]}"
export CUDALD_GPUS=sm_90
links --cudald-strict "${line[@]}" -Wl,-Map=map,--dependency-file=app.d
is_quiet
holds .nv_fatbin sm_90
holds __nv_relfatbin '- -'
launches apply_first
not grep "$TMPDIR" map app.d
grep -q caller_multi.o map app.d
cudald --check cudald "${line[@]}" -o app
archive all.a caller_multi.o callee_multi.o prelink.o
links main.o -Wl,--start-group all.a -Wl,--end-group "${line[@]:4}"
holds .nv_fatbin sm_90
rm app
compile broken.c 'void absent(void); void call(void) { absent(); }'
refuses "${line[@]}" broken.o
says "undefined reference to \`absent'"
