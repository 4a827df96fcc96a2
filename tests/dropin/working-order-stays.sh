#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures whole
compile main.c 'int pick(void); int main(void) { return pick(); }'
compile strong.c 'int pick(void) { return 0; }'
compile weak.c '__attribute__((weak)) int pick(void) { return 1; }'
archive strong.a strong.o
links -lm -lpthread main.o strong.a weak.o whole.o
./app
