#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main alone
mkdir links wrappers
for name in cc gcc ld; do ln -s "$prefix/bin/cudald" links/$name; done
printf '#!/bin/sh\nexec cudald "$@"\n' >wrappers/cc
printf '#!/bin/sh\nexec ld.cudald "$@"\n' >wrappers/ld
chmod +x wrappers/*
for first in "$work/links" "$work/wrappers" "$hooks"; do
  CC=cudald PATH=$first:$PATH timeout 30 cudald main.o alone.o -o app
  starts
done
PATH=$work/links:$PATH timeout 30 gcc main.o alone.o -o app
starts
rm app
refuses --cudald-cc=cudald main.o alone.o
refuses --cudald-ld=ld.cudald main.o alone.o
