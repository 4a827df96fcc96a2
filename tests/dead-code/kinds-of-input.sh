#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_90only callee_90only unwanted
mkdir 'a folder' thin
mv callee_90only.o 'a folder/callee.o'
archive libplain.a unwanted.o 'a folder/callee.o'
ar rcsT thin/libthin.a unwanted.o 'a folder/callee.o'
ar rcsT libnested.a libplain.a
ld -r caller_90only.o 'a folder/callee.o' -o merged.o
echo 'GROUP(libplain.a)' >libscript.so
cksum ./*.[oa] ./*/*.[oa] >before
for linker in $(linkers); do
  for inputs in '-L. -lplain ./libplain.a' thin/libthin.a '-L. -lscript' libnested.a; do
    [[ $inputs != libnested.a || $linker == bfd ]] || continue
    # shellcheck disable=SC2086
    links -fuse-ld="$linker" main.o caller_90only.o $inputs
    holds __nv_relfatbin '- -'
    starts
  done
done
links main.o merged.o
holds __nv_relfatbin '- -'
launches apply_first
cksum ./*.[oa] ./*/*.[oa] | cmp - before
is_tidy
