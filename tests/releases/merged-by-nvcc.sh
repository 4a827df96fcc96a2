#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main main_both caller callee alone2 nested {caller,callee}_{multi,lto}
merge() { nvcc -arch=sm_90 -Xcompiler -fPIC -r "$@" -o merged.o; }
merge caller.o callee.o
links main.o merged.o
is_quiet
launches apply_first
explains main.o merged.o
launches apply_first
CUDALD_STRICT=1 links nvcc -arch=sm_90 main.o merged.o
launches apply_first
ld -r merged.o alone2.o -o all.o
links main_both.o all.o --cudald-split=always
launches apply_first apply_second
open_library k merged.o
links main.o -L. -lk
launches apply_first
rm libk.so

# The originals have more architectures than the merged module.
merge caller_multi.o callee_multi.o
links main.o merged.o
has_code 80 apply_first

# The merged module has code that the object's originals lack.
archive gpu.a callee.o
merge caller.o gpu.a
links main.o merged.o
is_quiet
launches apply_first
merge nested.o
links main.o merged.o
is_quiet
launches outer_first
