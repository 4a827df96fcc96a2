#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main main_both caller callee alone alone2

# The modules are in one library, and their device link in another.
open_library modules caller.o callee.o
links -dlink caller.o callee.o -o dlink.o
open_library final dlink.o -L. -lmodules
c++ main.o -L. -Wl,--no-as-needed -lmodules -lfinal -o app
launches apply_first
links -dlink -Xcompiler -fPIC,-fvisibility=hidden caller.o callee.o -o hidden.o
readelf -sW hidden.o | contains 'HIDDEN.*__cudaRegisterLinkedBinary'
rm ./*.so

# Two libraries hold one module.
links -dlink alone.o callee.o -o one.o
links -dlink alone2.o callee.o -o two.o
open_library one alone.o callee.o one.o
open_library two alone2.o callee.o two.o
links main_both.o -L. -lone -ltwo
is_quiet
launches apply_first apply_second
