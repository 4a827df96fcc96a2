#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main alone alone2
# shellcheck disable=SC2016
fake_ld 'exec $real "$@" --unresolved-symbols=ignore-all alone2.o'
refuses -Bfake main.o alone.o
says 'cannot launch its kernels'
