#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures whole
links "$sources/main.c" whole.o
launches apply_first
