#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_extra gcc
other=$(echo "$extras"/gcc/bin/*-linux-gnu-gcc)
[[ $("$other" -dumpversion) != "$(cc -dumpversion)"* ]] || skip "the two are one GCC"
fixtures whole
"$other" -flto -c "$sources/main.c"
archive libmain.a main.o
for input in main.o libmain.a; do
  refuses -flto $input whole.o
  says $input 'from another GCC'
done
"$other" -c "$sources/main.c" "$(advice -fno-lto)"
links -flto main.o whole.o
