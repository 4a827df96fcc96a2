#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main_both alone alone2
for linker in $(linkers); do
  links --cudald-split=always -fuse-ld="$linker" -shared alone.o alone2.o -Wl,--gc-sections -o libgpu.so
  holds .nv_fatbin 'sm_90 sm_90' libgpu.so
  links main_both.o -L. -lgpu
  launches apply_first apply_second
done
