#!/usr/bin/env bash
# An environment shows in PATH, or in a -L that leads into it, as PyTorch's does.
. "$(dirname "$0")/../common.bash"

environment v
wheel_library "$site/nvidia/cu$major/lib/libcudss.so.0" 'void cudssCreate(void) {}'
wheel_library "$site/nvidia/cu1/lib/libcudss.so.0" 'void cudssCreate(void) {}'
mkdir -p "$site/torch/lib"
calls cudssCreate
links calls.o -L"$site/torch/lib"
loads app libcudss "$site/nvidia/cu$major/lib"
PATH=$work/v/bin:$PATH links calls.o
loads app libcudss "$site/nvidia/cu$major/lib"
PATH=$work/v/bin:$PATH cudald --doctor >messages
says "$work/v" "cuDSS in $site/nvidia/cu$major/lib"
