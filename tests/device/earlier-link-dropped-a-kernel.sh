#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main_both from_c kernel alone2
nvcc_dlink dlink.o kernel.o alone2.o
links main_both.o from_c.o kernel.o alone2.o dlink.o
says launched_from_c from_c.o
launches launched_from_c
