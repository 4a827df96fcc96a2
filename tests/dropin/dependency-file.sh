#!/usr/bin/env bash
# CMake has the linker write one. A temporary file in it would relink the program on every build.
. "$(dirname "$0")/../common.bash"

fixtures main alone
for linker in $(linkers); do
  links -fuse-ld="$linker" main.o alone.o -Wl,--dependency-file=app.d
  grep -q alone.o app.d
  not grep "$TMPDIR" app.d
  printf 'app: ; false\ninclude app.d\n' | make -qf -
done
