#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main main_both caller callee caller_80only
too_many_constants

# One that works stays.
links nvcc -arch=sm_90 -dlink caller.o callee.o -o dlink.o
is_quiet
not is_cudalds dlink.o
CUDALD_DEVICE_LINK=always links nvcc -arch=sm_90 -dlink caller.o callee.o -o dlink.o
is_quiet
is_cudalds dlink.o

# One that fails is repaired, or explained.
not nvcc_dlink dlink.o first.o second.o
links nvcc -arch=sm_90 -dlink first.o second.o -o dlink.o
is_quiet
plain_link main_both.o first.o second.o dlink.o
launches first_kernel second_kernel
rm app
refuses nvcc -arch=sm_90 -dlink caller.o
says 'twice(int) is not available'
refuses nvcc -arch=sm_90 -dlink --no-such-option caller.o
says 'nvcc fatal'

# nvcc passes over a module with no code for the target, and the setting breaks no line.
CUDALD_DEVICE_LINK=always links nvcc -arch=sm_90 -dlink first.o caller_80only.o -o dlink.o
says 'nvcc made the device link' 'sm_90 was asked for'
not is_cudalds dlink.o
is_tidy
