#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main from_c alone2
visible=()
((major < 13)) || visible=(--device-entity-has-hidden-visibility=false)
compile kernel.cu "$(cat "$sources/kernel.cu")" -rdc=true "${visible[@]}"
links --cudald-runtime=shared -shared kernel.o alone2.o -o libgpu.so
links main.o from_c.o -L. -lgpu
launches launched_from_c
