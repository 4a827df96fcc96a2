#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main_both nested nested2
nvcc_dlink one.o nested.o
nvcc_dlink two.o nested2.o
links main_both.o nested.o one.o nested2.o two.o
says one.o two.o
launches outer_first outer_second
