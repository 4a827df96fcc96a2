#!/usr/bin/env bash
# Sources that call one another's device code are compiled again with -rdc=true.
. "$(dirname "$0")/../common.bash"

fixtures caller
links -arch=sm_90 "$sources"/{main.c,caller.cu,callee.cu}
is_quiet
launches apply_first
links -arch=sm_90 "$sources"/{main.c,callee.cu} caller.o
is_quiet
launches apply_first
links -arch=sm_90 -DALONE -DNESTED "$sources"/{main.c,caller.cu}
is_quiet
launches outer_first
not cudald -arch=sm_90 -rdc=false "$sources"/{main.c,caller.cu,callee.cu} 2>messages
says 'Unresolved extern'
