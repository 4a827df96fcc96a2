#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs ld.lld
calls absent
echo old >app
not cudald -fuse-ld=lld calls.o -o app 2>messages
[[ $(cat app) == old ]]
