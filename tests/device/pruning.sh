#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main alone from_c kernel main_both alone2
links main.o alone.o
not has_code 90 spare_first
links -rdynamic -Wl,-u,_Z11spare_firstPi main.o alone.o
has_code 90 spare_first
links main_both.o from_c.o kernel.o alone2.o
launches launched_from_c
