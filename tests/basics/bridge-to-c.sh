#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

compile add.c 'struct pair { int a, b; }; int add(const struct pair *p, double x) { return p->a + p->b + x; }'
compile main.cu 'struct pair { int a, b; }; int add(const pair *, double);
  __global__ void kernel() {} int main() { pair p = {1, 2}; return add(&p, 3) != 6; }'
refuses main.o add.o
says 'add(pair const*, double)' add.o
links main.o add.o --cudald-allow=bridged-names
./app
