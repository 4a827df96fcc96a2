#!/usr/bin/env bash
# The names differ because the definition disagrees with its declaration. A jump would hide that.
. "$(dirname "$0")/../common.bash"

compile half.cu '__global__ void k() {} extern "C" double half(double); double half(float x) { return x / 2; }'
compile main.c 'double half(double); int main(void) { return half(84) != 42; }'
refuses main.o half.o
says 'main.o calls half, and half.o defines half(float)' 'extern "C" in half.cu'

compile half.cu '__global__ void k() {} double half(double x) { return x / 2; }'
refuses main.o half.o
links main.o half.o "$(advice '--cudald-allow[^ ]*')"
is_quiet
./app
