#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main whole
export CUDALD_TOOLKIT=$work/nowhere
refuses main.o whole.o
says 'no CUDA toolkit' "$work/nowhere" whole.o
compile plain.c 'double cbrt(double); int main(int count, char **words) { return cbrt(count) != 1; }'
links -lm plain.o
./app
