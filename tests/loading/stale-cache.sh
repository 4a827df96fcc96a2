#!/usr/bin/env bash
# The loader takes the first entry of its cache, even if that file is gone. qemu lends it another cache.
. "$(dirname "$0")/../common.bash"
needs qemu-x86_64 /sbin/ldconfig
if is_sanitized || ((EUID)); then skip "needs root, and a cudald that runs under qemu"; fi
for kit in first second; do shared_library $kit/libcusparseLt.so.0 'int cusparseLtInit() { return 0; }'; done
mkdir -p root/etc "root$work"
cp -r first second "root$work"
printf '%s\n' "$work"/{first,second} >root/etc/ld.so.conf
/sbin/ldconfig -X -r root
rm -r "root$work"
calls cusparseLtInit
cc calls.o second/*.0 -o app
there() { qemu-x86_64 -L "$work/root" "$@"; }
there ./app
there "$prefix/bin/cudald" --inspect app | contains "$work/first"
rm -r first
will_not_start there ./app
not there "$prefix/bin/cudald" --inspect app
