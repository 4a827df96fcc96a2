#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures cmal
links "$root/examples/vector-add/main.c" cmal.o
is_quiet
launches add
