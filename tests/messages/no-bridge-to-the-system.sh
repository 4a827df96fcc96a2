#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

compile main.cu 'void sync(float *); double gamma(int *); __global__ void kernel() {} int main() { sync(0); gamma((int *)0); }'
for option in -pie -static; do
  refuses $option main.o -lm
  says "undefined reference to \`sync(float*)'" "undefined reference to \`gamma(int*)'"
done
