#!/usr/bin/env bash
# Messages have colours on a terminal, and nvcc is run again just as in a pipe.
. "$(dirname "$0")/../common.bash"

needs script
fixtures main caller callee
unset NO_COLOR
on_terminal() { TERM=xterm script -qec "$*" /dev/null >messages; }
on_terminal cudald nvcc -arch=sm_90 main.o caller.o callee.o --cudald-device-link=always --cudald-arch=sm_80 -o app
says 'nvcc made the device link'
starts
