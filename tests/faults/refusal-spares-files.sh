#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller
cp caller.o before.o
ar rcsT thin.a caller.o
for driver in cc clang; do
  command -v $driver >/dev/null || continue
  not cudald $driver main.o caller.o -o ./caller.o 2>messages
  cmp before.o caller.o
done
not ld.cudald -shared --whole-archive thin.a -o caller.o 2>messages
says 'also an input'
cmp before.o caller.o
mkfifo pipe
not cudald main.o caller.o -o pipe 2>messages
[[ -p pipe ]]
echo old >app
refuses main.o caller.o
echo 'INPUT(caller.o)' | tee libscript.so >before
not cudald main.o -L. -lscript -o libscript.so 2>messages
cmp before libscript.so
echo caller.o >arguments
not cudald main.o @arguments -o arguments 2>messages
[[ $(cat arguments) == caller.o ]]
