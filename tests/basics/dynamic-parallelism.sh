#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main nested
links main.o nested.o
is_quiet
launches outer_first apply_first
