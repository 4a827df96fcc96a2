#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

use_newest_toolkit
fixtures main
forms=('-gencode=arch=compute_80,code=[sm_80,compute_80]' '-gencode=arch=compute_90,code=[sm_90,compute_90]')
nvcc "${forms[@]}" -concat -dc "$sources"/{caller,callee}.cu
archive gpu.a callee.o
links main.o caller.o gpu.a
is_quiet
has_code 80 apply_first
launches apply_first
cudald --inspect caller.o >messages
says sm_80 sm_90 compute_80 compute_90

# The entry of machine code goes once all of it is in the image, and not before.
size() { objdump -h app | awk '$2 == "__nv_relfatbin" { print $3 }'; }
least=$((0x$(size)))
links main.o caller.o gpu.a --cudald-arch=sm_90
(($((0x$(size))) > least))
launches apply_first

nvcc "${forms[@]}" -concat -c -DALONE "$sources/caller.cu"
links main.o caller.o --cudald-gpus=sm_90
is_quiet
reports '[each["form"] for each in file["code"]] == ["sm_80", "sm_90"]' app
reports 'file["driver"]["cuda"] == "13.4"' app
