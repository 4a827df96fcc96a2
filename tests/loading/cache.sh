#!/usr/bin/env bash
# The loader reads its cache, and not ld.so.conf. The test has an /etc/ld.so.cache of its own.
. "$(dirname "$0")/../common.bash"
PATH+=:/sbin:/usr/sbin
needs unshare ldconfig
unshare -rm true 2>/dev/null || skip "no private mounts"
nvidia_library own/libcublas.so.99 'int cublasCreate_v2(void) { return 0; }'
compile main.c 'int main(void) { return cublasCreate_v2(); }'
cc main.o -Lown -lcublas -o app
cc main.o -Lown -lcublas -Wl,-z,nodefaultlib -o apart
echo "$work/own" >own.conf
ldconfig -X -C without.cache -f /dev/null
ldconfig -X -C new.cache -f own.conf
ldconfig -X -C compat.cache -f own.conf -c compat
# shellcheck disable=SC2016
with() { unshare -rm sh -c 'mount --bind $0 /etc/ld.so.cache && mount --bind own.conf /etc/ld.so.conf && "$@"' "$@"; }

will_not_start with without.cache ./app
not with without.cache cudald --inspect app >messages
says 'will not find libcublas.so.99'
for cache in new.cache compat.cache; do
  with $cache ./app
  with $cache cudald --inspect app >messages
  says "$work/own, through the loader's cache"
done
will_not_start with new.cache ./apart
not with new.cache cudald --inspect apart >messages
says 'will not find libc.so.6'
