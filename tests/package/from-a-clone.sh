#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs git cmake
needs_library cusparse
[[ $CUDALD_TEST_BUILD && -d $root/.git ]] || skip "there is no checkout to build"
git clone -q "file://$root" clone
cmake -S clone -B clone/build -DCMAKE_BUILD_TYPE=Debug
cmake --build clone/build --target cudald --parallel "$(nproc)"
cmake --install clone/build --prefix installed
rm -rf clone
links_the_examples "$work/installed"
