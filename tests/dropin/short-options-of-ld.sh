#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

compile part.c 'static int local(void) {} int part(void) { return local(); }' -g
for options in '-r -x' '-r -X' '-r -S' '-r -d' '-shared -E' '-shared -q' '-shared -Bsymbolic' '-shared -h libpart.so'; do
  # shellcheck disable=SC2086
  ld $options part.o -o want && LD=cudald links $options part.o
  cmp want app
done
cudald -S part.c
[[ -s part.s ]]
