#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs script
fixtures main alone
# shellcheck disable=SC2016
fake_tool nvlink 'sleep 4; exec $real "$@"'
export CUDALD_CACHE=off
cudald main.o alone.o -o quiet 2>messages &
script -qec 'cudald main.o alone.o -o app' /dev/null | contains 'linking the device code of 1 module for sm_90'
wait $!
is_quiet
