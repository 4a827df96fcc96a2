#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main alone
links --cudald-device-link=off --cudald-runtime=shared -shared alone.o -o libopen.so
is_quiet
nm -D libopen.so | contains 'U __cudaRegisterLinkedBinary'
nvcc_dlink dlink.o alone.o
links main.o dlink.o -L. -lopen
is_quiet
launches apply_first
