#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee
ld.cudald -shared caller.o callee.o -z defs -o libgpu.so
cc main.o -L. -lgpu -o app
launches apply_first
