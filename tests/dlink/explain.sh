#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee alone2
archive libgpu.a callee.o alone2.o
cudald --explain -dlink caller.o libgpu.a -o dlink.o >commands
[[ ! -e dlink.o ]]
grep -q 'Nothing on the line needs libgpu.a(alone2.o)' commands
bash -e commands
plain_link main.o caller.o dlink.o libgpu.a
launches apply_first
not cudald --explain -dlink caller.o -o dlink.o
[[ -e dlink.o ]]
cudald --explain --cudald-device-link=always -r caller.o callee.o -o all.o >commands
bash -e commands
plain_link main.o all.o
launches apply_first
