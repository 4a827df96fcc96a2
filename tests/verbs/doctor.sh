#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

cudald --doctor >messages
says "CUDA $release" 'is on PATH' nvlink libcudart "$work/cache/cudald: 0 images" driver
not cudald --doctor --cudald-toolkit=nowhere 2>messages
says 'no CUDA toolkit' fix:
toolkit_tree kit lib64
rm kit/bin/nvlink
CUDA_HOME=$work/kit not cudald --doctor >messages 2>&1
says 'nvlink is missing' 'also found'
