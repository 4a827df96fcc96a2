#!/usr/bin/env bash
# lld takes the libraries that objects ask for.
. "$(dirname "$0")/../common.bash"

needs clang ld.lld
probe entry '' '*cell = 42'
archive libentry.a entry.o
asks() { printf '#pragma comment(lib, "%s")\n%s\n' "$2" "$3" | clang -xc -c - -o "$1"; }
asks inner.o libentry.a 'int entry(void); int inner(void) { return entry(); }'
archive libinner.a inner.o
asks main.o inner 'int inner(void); int main(void) { return inner(); }'
links -fuse-ld=lld main.o -L.
launches entry_kernel
rm app
refuses -fuse-ld=lld main.o -L. -Wl,--no-dependent-libraries

asks runtime.o cudart ''
links -fuse-ld=lld main.o runtime.o -L.
depends_on cudart
launches entry_kernel
