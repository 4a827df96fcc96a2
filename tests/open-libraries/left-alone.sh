#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main alone caller callee
open_library k alone.o
nvcc_dlink dlink.o alone.o
leaves_alone c++ main.o dlink.o -L. -lk -L"$lib" -lcudart -Wl,-rpath,"$lib"
is_quiet

# A twin library that holds nothing but the device link.
open_library twin dlink.o -L. -lk
leaves_alone c++ main.o -L. -lk -ltwin
is_quiet
launches apply_first

# Only a program can know all the libraries.
shared_library libuser.so 'int user(void) { return first(); }'
compile user.c 'int user(void) { return first(); }'
leaves_alone cc -shared user.o -L. -lk

links -shared callee.o -o libclosed.so
refuses main.o caller.o -L. -lclosed
says 'twice(int)' libclosed.so --cudald-device-link=off
