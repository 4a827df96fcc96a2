#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main whole
links -lcudart whole.o main.o -L/wrong/lib
is_quiet
depends_on cudart
launches apply_first
