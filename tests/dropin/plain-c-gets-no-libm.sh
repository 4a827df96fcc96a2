#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

compile main.c 'double cbrt(double); int main(int count, char **words) { return cbrt(count); }'
refuses main.o
says "undefined reference to \`cbrt'"
