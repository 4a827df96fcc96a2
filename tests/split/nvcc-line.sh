#!/usr/bin/env bash
# device-link=always takes nvcc's place, and gives it back if that fails.
. "$(dirname "$0")/../common.bash"

fixtures main_both alone alone2
export CUDALD_DEVICE_LINK=always CUDALD_SPLIT=always
links nvcc -arch=sm_90 main_both.o alone.o alone2.o
is_quiet
has_images 2
holds __nv_relfatbin 'compute_90 compute_90'
launches apply_first apply_second
fake_tool nvlink 'exit 1'
links nvcc -arch=sm_90 main_both.o alone.o alone2.o --cudald-cache=off
says 'nvcc made the device link' '[allow=unmet-setting]' 'nvlink exited with status 1'
has_images 1
launches apply_first apply_second
