#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures whole
links -shared whole.o -o libgpu.so
ldd -r libgpu.so 2>&1 | not contains undefined
compile open.cc '#include <string>
std::string open() { return std::to_string(1); }'
cc -shared open.o -o want.so
links -shared open.o -o got.so
cmp want.so got.so
