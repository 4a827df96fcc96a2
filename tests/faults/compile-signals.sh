#!/usr/bin/env bash
# A compile that cudald may run again still belongs to its job, and to its terminal.
. "$(dirname "$0")/../common.bash"

needs setsid script
echo 'int f;' >x.c
session_has() { ps -o stat=,comm= -s "$1" | contains "^[^Z].* $2\$"; }
# The command's process group gets the signal once a process named `sleep` runs in it.
ends_with_its_group() {
  setsid env --default-signal=INT "${@:2}" &
  local top=$!
  for _ in $(seq 200); do session_has $top sleep || sleep 0.05; done
  session_has $top sleep || fail "the tool never started"
  kill -"$1" -- -$top
  wait $top || true
  for _ in $(seq 100); do
    session_has $top sleep || return 0
    sleep 0.05
  done
  fail "a tool has outlived SIG$1 to its group"
}
printf '#!/bin/sh\ntrap "echo INT >>signals; exit 1" INT\ntrap "echo TERM >>signals" TERM\nsleep 60\n' >slow-cc
chmod +x slow-cc
ends_with_its_group INT cudald --cudald-cc=./slow-cc -c x.c
[[ $(cat signals) == INT ]]
ends_with_its_group KILL cudald --cudald-cc=./slow-cc -c x.c

# So does the real linker.
compile main.c 'int main() {}'
fake_ld 'sleep 60'
ends_with_its_group KILL cudald -Bfake main.o

printf '#!/bin/sh\nread answer </dev/tty\nexec cc "$@"\n' >asking-cc
chmod +x asking-cc
echo yes | script -qec 'timeout --foreground 20 cudald --cudald-cc=./asking-cc -c x.c' /dev/null
[[ -s x.o ]]
