#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main_both from_c kernel alone2
ld -r from_c.o kernel.o alone2.o -o all.o
links main_both.o all.o
launches launched_from_c apply_second
