#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main whole
newer=_ZSt28__throw_bad_array_new_lengthv
nm -D --defined-only "$(c++ -print-file-name=libstdc++.so)" | contains $newer || skip "an old libstdc++"
shared_library old/libstdc++.so.6 'int __cxa_guard_acquire, __cxa_guard_release, __cxa_guard_abort, __gxx_personality_v0;'
ln -s libstdc++.so.6 old/libstdc++.so
compile user.c "void $newer(void); void use(void) { $newer(); }"
refuses c++ main.o whole.o user.o -Lold
says '__throw_bad_array_new_length()' 'old/libstdc++.so, which is older' user.o
links c++ main.o whole.o user.o -Lold "$(advice '/[^ ]*libstdc[^ ]*')"
starts

# The program that loads a library may bring the newer one.
links c++ -shared whole.o user.o -Lold
is_quiet
