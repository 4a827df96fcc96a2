#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller chain1 chain2 chain3 chain4 chain5 unwanted
archive odd.a chain5.o chain3.o chain1.o unwanted.o
archive even.a chain4.o chain2.o
for linker in $(linkers); do
  links -fuse-ld="$linker" even.a odd.a main.o caller.o
  is_quiet
  has_code 90 through_call
  starts
done
launches apply_first
