#!/usr/bin/env bash
# GNU ld may name a map after the output, and that names no temporary file either.
. "$(dirname "$0")/../common.bash"

fixtures main caller callee
mkdir maps
for pair in %.map:app.map %:app.map maps:maps/app.map; do
  cudald --explain main.o caller.o callee.o -Wl,-Map="${pair%:*}" -o app >/dev/null
  [[ ! -e ${pair#*:} ]] || fail "--explain wrote ${pair#*:}"
  links main.o caller.o callee.o -Wl,-Map="${pair%:*}"
  grep -q caller.o "${pair#*:}"
  not grep "$TMPDIR" "${pair#*:}"
  rm "${pair#*:}"
done
