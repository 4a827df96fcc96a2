#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee unwanted
archive gpu.a unwanted.o caller.o callee.o
links main.o gpu.a
not has_code 90 unwanted
launches apply_first
