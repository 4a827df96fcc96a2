#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main main_both caller_plain callee_plain caller
too_many_constants
build="nvcc -arch=sm_90 main.o caller_plain.o callee_plain.o -o app"
cudald --check sh -c "$build" >messages
says '0 of 1 link needed repair' 'device-link=always would leave' 'out of app'
offered=$(cudald --check=json sh -c "$build" | python3 -c 'import json, sys
print(json.load(sys.stdin)["links"][0]["dead_bytes"])')
module_bytes() { size -A app | awk '$1 == "__nv_relfatbin" { print $2 }'; }
before=$(module_bytes)
eval "$(tail -n 1 messages)"
((offered > 0 && before - $(module_bytes) == offered))
cudald --check --cudald-device-link=always sh -c "$build" >messages || true
not grep -q 'would leave' messages

not cudald --check sh -c 'nvcc -arch=sm_90 -dlink first.o second.o -o one.o
  nvcc -arch=sm_90 -dlink caller.o -o two.o' >messages 2>&1
says 'one.o needed repair' 'cudald -dlink' 'two.o was refused' 'twice(int)' \
  '1 of 2 links needed repair, and 1 was refused'
