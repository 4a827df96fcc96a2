#!/usr/bin/env bash
# Each GPU keeps the one form that its driver would take.
. "$(dirname "$0")/../common.bash"

needs_cuda_13
fixtures main_both caller_multi callee_multi
codes=()
for form in compute_{75,80,90} sm_{80,86,90}; do codes+=("-gencode=arch=compute_${form#*_},code=$form"); done
nvcc -w -c "${codes[@]}" -DALONE -DENTRY=second "$sources/caller.cu" -o whole.o
archive libwhole.a whole.o
links --cudald-gpus=sm_89,sm_90 main_both.o caller_multi.o callee_multi.o libwhole.a
is_quiet
holds .nv_fatbin 'sm_89,sm_90 sm_86,sm_90'
holds __nv_relfatbin '- -'
launches apply_first apply_second
links --cudald-gpus=sm_80,sm_90 --cudald-arch=sm_80 main_both.o caller_multi.o callee_multi.o whole.o
holds __nv_relfatbin 'sm_90 sm_90'
starts
fixtures alone
links --cudald-gpus=sm_120 main_both.o alone.o whole.o
holds .nv_fatbin 'sm_120 compute_90'
