#!/usr/bin/env bash
# cuTENSOR stands for the libraries that are installed outside the toolkit.
. "$(dirname "$0")/../common.bash"

compile tensor.c 'void cutensorCreate(void) {}'
mkdir elsewhere
cc -shared tensor.o -Wl,-soname,libcutensor.so.2 -o elsewhere/libcutensor.so.2
calls cutensorCreate
links calls.o -Lelsewhere
./app
