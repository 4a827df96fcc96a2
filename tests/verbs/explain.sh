#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main nested
echo untouched >app
cudald --explain main.o nested.o -o app >messages
says 'needs repair' 'libcudart_static.a, for cuda' 'in nested.o' 'nested.o (sm_90, compute_90)' 'Targets: sm_90' libcudadevrt
[[ $(cat app) == untouched ]]
cudald --explain=json main.o nested.o -o app | python3 -c '
import json, sys
plan = json.load(sys.stdin)
assert plan["status"] == "repaired" and plan["targets"] == ["sm_90"] and plan["commands"]
assert any(repair["file"] == "nested.o" and "cudart" in repair["action"] for repair in plan["repairs"])'
compile plain.c 'int main(void) {}'
cudald --explain plain.o | contains 'needs no repair'
calls cudaMelloc
not cudald --explain calls.o 2>messages
says cudaMalloc
is_tidy
