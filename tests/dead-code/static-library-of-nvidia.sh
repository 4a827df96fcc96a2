#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_library cusparse_static
fixtures spmm
links spmm.o -lcusparse_static -o all
links --cudald-gpus=sm_90 spmm.o -lcusparse_static
is_quiet
(($(stat -c %s app) * 2 < $(stat -c %s all)))
starts
