#!/usr/bin/env bash
# The loader ignores LD_LIBRARY_PATH and $ORIGIN for a program that gains rights.
. "$(dirname "$0")/../common.bash"
shared_library lib/libcusparseLt.so.0 'int cusparseLtInit() { return 0; }'
calls cusparseLtInit
export LD_LIBRARY_PATH=$work/lib
secure_program() {
  cc calls.o lib/*.0 "-Wl,-rpath,$1" -o app
  chgrp nogroup app 2>/dev/null || skip "this user cannot give a file to another group"
  chmod g+s app
}
secure_program "\$ORIGIN/lib"
if ./app 2>/dev/null; then skip "the file system ignores setgid"; fi
is_stopped missing-library app
says 'gains rights'
secure_program "$work/lib"
./app
passes app
