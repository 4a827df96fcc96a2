#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main whole
links main.o whole.o
not depends_on cudart
CUDALD_RUNTIME=shared links main.o whole.o
depends_on cudart
refuses --cudald-add-libraries=off main.o whole.o
says "undefined reference to \`cudaMalloc'"
