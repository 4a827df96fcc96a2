#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee
# shellcheck disable=SC2016
folder='-a b,c'\''d"$(touch hacked);é'$'\n''f'
mkdir -p "./$folder/tmp"
cp caller.o "./$folder/$folder.o"
# A member whose name leads out of any folder it is put in.
cp callee.o xxxxxxescape.o
archive "./$folder/gpu.a" xxxxxxescape.o
sed -i 's|xxxxxxescape|../../escape|' "./$folder/gpu.a"
line=(main.o "./$folder/$folder.o" "./$folder/gpu.a" -o app)
TMPDIR=$work/$folder/tmp XDG_CACHE_HOME=$work/$folder links "${line[@]}"
launches apply_first
cudald --explain "${line[@]}" | sh -e
starts
[[ ! -e hacked && -z $(find . -name escape.o) && -z $(ls -A "./$folder/tmp") ]]
