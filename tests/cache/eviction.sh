#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main alone
mkdir store
echo mine >store/notes.image
for count in $(seq 32 40); do
  links --cudald-cache=store --cudald-cache-size=4K --cudald-nvlink-flags=--maxrregcount="$count" main.o alone.o
done
size=$(cat store/????????????*.image | wc -c)
((size > 0 && size <= 4096))
[[ -e store/notes.image ]]
