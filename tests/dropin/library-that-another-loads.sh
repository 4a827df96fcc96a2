#!/usr/bin/env bash
# GNU ld passes over an --as-needed library that an earlier one will load.
. "$(dirname "$0")/../common.bash"

fixtures main
shared_library libcore.so 'int ready; int first(void) { return !ready; }'
shared_library libplugin.so 'extern int ready; __attribute__((constructor)) void start(void) { ready = 1; }' libcore.so
links -L. -Wl,-rpath,"$work",--no-as-needed -lplugin -Wl,--as-needed -lcore main.o
./app
