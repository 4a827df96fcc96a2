#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_multi callee_multi
# shellcheck disable=SC2016
fake_tool nvlink 'cd '"$work"'; touch "running.$$"; sleep 0.4; echo "$(ls running.* | wc -l) $2" >>seen
  sleep 0.2; rm "running.$$"; cd - >/dev/null; exec $real "$@"'
export CUDALD_CACHE=off
most() {
  [[ $(sort -n seen | tail -n 1) == "$1 "* ]] || fail "expected $1 at a time: $(cat seen)"
  rm seen
}
links --cudald-jobs=1 main.o caller_multi.o callee_multi.o -o serial
head -n 1 seen | contains sm_90
most 1
links --cudald-jobs=3 main.o caller_multi.o callee_multi.o
most 3
cmp serial app
for mark in '' +; do
  printf 'all: ; %scudald --cudald-jobs=4 main.o caller_multi.o callee_multi.o -o app\n' "$mark" >Makefile
  make -s -j2 2>messages
  is_quiet
  most 2
done
