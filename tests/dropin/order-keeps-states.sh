#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

compile main.c 'int one(void), two(void); int main(void) { return one() + two() != 3; }'
compile one.c 'int one(void) { return 1; }'
compile two.c 'int two(void) { return 2; }'
archive libone.a one.o
cc -shared one.o -o libone.so
cc -shared two.o -o libtwo.so
links -L. -Wl,-Bstatic -lone -Wl,-Bdynamic,--as-needed -ltwo main.o
not depends_on one
depends_on two
LD_LIBRARY_PATH=. ./app
