#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main nested
links -shared -nostdlib nested.o -o libgpu.so
cc main.o -L. -lgpu -o app
launches outer_first
