#!/usr/bin/env bash
# shellcheck disable=SC2016
. "$(dirname "$0")/../common.bash"

(($(getconf PAGESIZE) == 4096)) || skip 'the pages are too large'
fixtures main alone
unset GLIBC_TUNABLES
export work
fake_tool nvlink 'echo "$GLIBC_TUNABLES" >"$work/nvlink.saw"; exec $real "$@"'
fake_ld 'echo "${GLIBC_TUNABLES-nothing}" >ld.saw; exec $real "$@"'
links -Bfake --cudald-cache=off main.o alone.o
grep -q 'hugetlb=1.*mmap_threshold' nvlink.saw || fail "nvlink got $(cat nvlink.saw)"
grep -qx nothing ld.saw || fail "the linker got $(cat ld.saw)"

mv app tuned
GLIBC_TUNABLES=glibc.malloc.hugetlb=0 links -Bfake --cudald-cache=off main.o alone.o
grep -qx glibc.malloc.hugetlb=0 nvlink.saw || fail "the user's choice became $(cat nvlink.saw)"
cmp tuned app
