#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main
compile driver.c 'int cuInit(int); int first(void) { return cuInit(0); }'
cc -shared driver.o -L"$lib/stubs" -lcuda -o libdriver.so
links main.o -L. -ldriver
is_quiet
depends_on driver
