#!/usr/bin/env bash
# cudald starts on glibc 2.28, whatever it was built on.
. "$(dirname "$0")/../common.bash"

needs_extra glibc-2.28
if is_sanitized; then skip "the sanitizers need the system's glibc"; fi
not contains 'GLIBC_2\.(29|[3-9][0-9])' < <(objdump -T "$prefix/bin/cudald")
not depends_on bfd "$prefix/bin/cudald"

# A copy that the old loader starts, and that finds the old libraries, makes a whole link.
use_wheelhouse
environment tools
pip_in tools install patchelf
old=$extras/glibc-2.28/x86_64-conda-linux-gnu/sysroot/lib64
mkdir copy
cp -a "$prefix"/{bin,libexec} copy
tools/bin/patchelf --set-interpreter "$old/ld-2.28.so" --force-rpath --set-rpath "$old" copy/bin/cudald
PATH=$work/copy/bin:$PATH
fixtures main nested
archive libnested.a nested.o
links libnested.a main.o
is_quiet
launches outer_first
cudald --doctor | contains driver
