#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main alone
mkdir 'new place'
cp -a "$prefix/bin" "$prefix/libexec" 'new place'
'new place/bin/cudald' main.o alone.o -o app
launches apply_first
ldd "$prefix/bin/cudald" | not contains 'bfd|json|zstd'
