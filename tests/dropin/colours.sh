#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs ld.lld script
calls absent
for driver in cc cudald; do
  TERM=xterm not script -qec "$driver -fuse-ld=lld calls.o" /dev/null >$driver.out
done
grep -q $'\033\\[' cc.out
cmp cc.out cudald.out
