#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main alone
export CUDALD_CACHE=off
is_gone() { [[ ! -e /proc/$1 ]] || grep -q '^State:.*Z' "/proc/$1/status" 2>/dev/null || [[ ! -e /proc/$1 ]]; }
interrupt() {
  rm -f pid
  "${@:2}" -o app &
  for _ in $(seq 200); do [[ -s pid ]] || sleep 0.05; done
  [[ -s pid ]] || fail "the tool never started"
  kill -"$1" $!
  status=0
  wait $! || status=$?
  ((status == 128 + $(kill -l "$1")))
  for _ in $(seq 100); do
    if is_gone "$(cat pid)" && [[ ! -e app && -z $(find tmp -name 'cudald-*') ]]; then return; fi
    sleep 0.05
  done
  fail "SIG$1 left something behind"
}
hang="echo \$\$ >$work/pid; exec sleep 60"
fake_ld "echo partial >app; $hang"
interrupt TERM cudald -Bfake main.o alone.o
interrupt HUP ld.cudald --cudald-ld=fake/ld -shared alone.o
for tool in fatbinary nvlink; do
  fake_tool $tool "trap '' TERM; $hang"
  interrupt TERM cudald main.o alone.o
  interrupt TERM ld.cudald -shared alone.o
done
