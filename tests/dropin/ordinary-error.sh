#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

calls absent
cc calls.o -o app 2>want || true
refuses calls.o
diff want messages
fixtures caller callee
refuses calls.o caller.o callee.o
[[ $(grep -c 'undefined reference' messages) == 1 ]]
not grep cudald messages
refuses calls.o caller.o -labsent
says 'cannot find -labsent'
not grep cudald messages
