#!/usr/bin/env bash
# An input that is replaced during a link fails that link, and leaves no mark on a later one.
. "$(dirname "$0")/../common.bash"

is_sanitized && skip "the sanitizer must be the first library that is loaded"
fixtures main
probe first '' '*cell = 41' --no-compress
mv first.o edited.o
probe first '' '*cell = 42' --no-compress
cp first.o original.o
links --cudald-cache=off main.o first.o -o want
# The temporary folders are made after the key is taken, and before the modules are written there.
shared_library ./libswap.so '#include <fcntl.h>
  int mkdir(const char *path, int mode) { rename("edited.o", "first.o"); return mkdirat(AT_FDCWD, path, mode); }'
LD_PRELOAD=$work/libswap.so refuses main.o first.o
says 'first.o changed during the link'
cp original.o first.o
links main.o first.o
cmp want app
