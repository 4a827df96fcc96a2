#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main_both nested nested2 caller caller2 callee
links -shared caller.o callee.o -o liba.so
links -shared caller2.o callee.o -o libb.so
links main_both.o -L. -la -lb
is_quiet
launches apply_first apply_second
nvcc_shared liba.so nested.o
links -shared nested2.o -o libb.so
links main_both.o -L. -la -lb
is_quiet
launches outer_first outer_second
