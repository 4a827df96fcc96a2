#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

compile main.c 'int one(void); int main(void) { return one(); }'
compile one.c 'int one(void) { return 0; }'
archive libone.a one.o
cc -shared one.o -o libone.so
for pair in -a,archive:-a,default -dn:-dy --Bsta:--Bdyn -non_sh:-call_sh; do
  links -L. -Wl,"${pair%:*}" -lone -Wl,"${pair#*:}",--as-need -lone main.o
  not depends_on one
  ./app
done
fixtures caller callee
archive gpu.a caller.o callee.o
links -shared -Wl,-whole-a gpu.a -Wl,--no-whole
has_code 90 apply_first
