#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main alone
# shellcheck disable=SC2016
fake_ld 'echo >>runs; exec $real "$@"'
links -Bfake main.o alone.o
links --cudald-ld="$work/fake/ld" main.o alone.o
# A module that nothing has device-linked shows that a first try would fail.
[[ $(wc -l <runs) == 2 ]]
launches apply_first
