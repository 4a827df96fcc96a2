#!/usr/bin/env bash
# The message names the packages to install.
. "$(dirname "$0")/../common.bash"

needs cmake
[[ $CUDALD_TEST_BUILD ]] || skip "there is no checkout to build"
not cmake -S "$root" -B build -DCMAKE_FIND_ROOT_PATH="$work" -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY \
  -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY 2>messages
says binutils-dev libiberty-dev uthash-dev libzstd-dev
