#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures alone
c++ -shared alone.o -L"$lib" -lcudart -Wl,-rpath,"$lib" -o libinner.so
shared_library libouter.so 'int outer(void) { return first(); }' -L. -linner -Wl,-rpath,"$work"
compile main.c 'int main(void) { return outer(); }'
for linker in $(linkers); do
  cudald "-fuse-ld=$linker" main.o -L. -louter -Wl,-rpath,"$work" -o app 2>messages || true
  says 'libinner.so was never device-linked' 'fix: link it again with cudald -shared'
done
links -shared alone.o -o libinner.so
links main.o -L. -louter -Wl,-rpath,"$work"
is_quiet
starts
