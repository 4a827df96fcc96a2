#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_library cusparse
fixtures spmm
links spmm.o
is_quiet
depends_on cusparse
starts
