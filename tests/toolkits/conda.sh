#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_extra cuda-12
use_toolkit "$extras/cuda-12/bin"
fixtures main nested
env -i ASAN_OPTIONS="$ASAN_OPTIONS" PATH="$extras/cuda-12/bin:/usr/bin" "$prefix/bin/cudald" main.o nested.o -lcudart -o app
ldd app | contains 'cuda-12/targets/.*libcudart.so.12'
launches outer_first
