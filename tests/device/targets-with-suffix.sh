#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_90a callee caller_100f callee_100
links main.o caller_100f.o callee_100.o
is_quiet
has_code 100f apply_first
links main.o caller_90a.o callee.o
is_quiet
has_code 90a apply_first
launches apply_first
