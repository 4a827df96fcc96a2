#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main_both nested nested2
nvcc_shared liba.so nested.o
nvcc_shared libb.so nested2.o
links main_both.o -L. -la -lb
says warning liba.so libb.so 'dynamic parallelism'
