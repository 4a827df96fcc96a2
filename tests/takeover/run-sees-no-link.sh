#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_multi callee_multi
line=(c++ main.o caller_multi.o callee_multi.o -o app)
cudald --run --cudald-gpus=sm_90 "${line[@]}" 2>messages
is_quiet
cudald --run true 2>messages
is_quiet
not cudald --run --cudald-gpus=sm_90 false 2>messages
is_quiet
CUDALD_GPUS=sm_90 cudald --run --cudald-allow=unmet-setting true 2>messages
is_quiet

CUDALD_GPUS=sm_90 cudald --run env -i true 2>messages
says 'no link reached cudald' --cudald-gpus=sm_90
read -ra options < <(advice '-B[^,]*')
env -i PATH="$cuda/bin:/usr/bin:/bin" ASAN_OPTIONS="$ASAN_OPTIONS" "${line[@]}" "${options[@]}"
holds .nv_fatbin sm_90
is_tidy
