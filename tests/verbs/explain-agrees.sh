#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee whole whole_no_pic
compile dead.c 'void cudaMelloc(void); void dead(void) { cudaMelloc(); } int main(void) {}' -ffunction-sections
agrees() {
  local linked=0 explained=0
  cudald "${@:2}" -o app 2>/dev/null || linked=$?
  echo old >app
  cudald --explain=json "${@:2}" -o app -Xlinker -Map=map >plan 2>messages || explained=$?
  ((explained == linked)) || fail "the link ends with $linked, and --explain with $explained"
  grep -q "\"status\": \"$1\"" plan || fail "$(cat plan)"
  [[ $(cat app) == old && ! -e map ]]
}
agrees sound dead.o -Wl,--gc-sections
agrees refused dead.o
agrees failed main.o
agrees failed main.o whole.o -labsent
agrees repaired main.o caller.o callee.o
agrees refused -shared whole_no_pic.o
agrees failed nvcc -arch=sm_90 main.o
agrees unrepaired -shared caller.o
if command -v clang >/dev/null; then agrees failed clang main.o; fi
not cudald --explain main.o whole.o -o absent/app
is_tidy
