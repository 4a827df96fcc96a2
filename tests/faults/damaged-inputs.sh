#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee
head -c 2000 caller.o >cut.o
refuses main.o cut.o callee.o
says cut.o truncated
archive whole.a caller.o callee.o
for size in 100 3000; do
  head -c $size whole.a >cut.a
  refuses main.o cut.a
  says cut.a
done
ar rcsT thin.a caller.o callee.o
mv callee.o moved.o
refuses main.o thin.a
says thin.a
refuses main.o absent.o
says absent.o
