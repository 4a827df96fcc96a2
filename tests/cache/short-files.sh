#!/usr/bin/env bash
# On a full disk, nvlink can exit 0 and leave a short file. Nothing of that is kept.
. "$(dirname "$0")/../common.bash"

fixtures main alone nested_lto
for case in 'alone.o sm_90.cubin' 'nested_lto.o sm_90.modules'; do
  read -r object file <<<"$case"
  # shellcheck disable=SC2016
  fake_tool nvlink '$real "$@" || exit; [ ! -e '"$work/full ] || truncate -s -8 $file"
  links --cudald-cache=off main.o "$object" -o want
  rm -f app
  touch full
  refuses main.o "$object"
  says 'is incomplete; is there room'
  rm full
  links main.o "$object"
  cmp want app
done
