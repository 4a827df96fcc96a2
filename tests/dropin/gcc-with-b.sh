#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main nested
gcc -B"$hooks" main.o nested.o -Wl,--cudald-arch=sm_90,sm_100 -o app
has_code 100 outer_first
launches outer_first
