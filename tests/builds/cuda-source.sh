#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

links -Wall -fPIC -arch=sm_90 -DALONE "$sources/main.c" "$sources/caller.cu"
launches apply_first
