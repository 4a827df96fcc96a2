#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main main_both caller callee nested alone2 {caller,callee}_lto {caller,callee}_multi
echo '{ global: first; local: *; };' >exports.map
open_library k caller.o callee.o -s -Wl,--gc-sections,--version-script=exports.map
links main.o -L. -lk
is_quiet
launches apply_first

open_library k nested.o
links main.o -L. -lk
is_quiet
launches outer_first apply_first

open_library k caller_lto.o callee_lto.o
links main.o -L. -lk
is_quiet
launches apply_first

open_library k caller_multi.o callee_multi.o
links main.o -L. -lk --cudald-gpus=sm_90
holds .nv_fatbin sm_90
links main_both.o alone2.o -L. -lk --cudald-split=always --cudald-arch=sm_90
has_images 2
launches apply_first apply_second
LD_LIBRARY_PATH=. cudald --inspect app --cudald-gpus=sm_90
