#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_extra gcc
(($(c++ -dumpversion | cut -d. -f1) < 13)) || skip "the machine's GCC is not the older"
newer=$(echo "$extras"/gcc/bin/*-linux-gnu-g++)
fixtures main whole
"$newer" -fPIC -c -xc++ - -o user.o <<<'namespace std { void ios_base_library_init(); } void use() { std::ios_base_library_init(); }'
refuses c++ main.o whole.o user.o
says user.o 'which is older' 'fix: link with g++ 13 or later'
links c++ -shared whole.o user.o
says user.o '[allow=old-library]'
links "$newer" -shared whole.o user.o
is_quiet
