#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

compile plugin.c 'void plugin(void) { cuTest(); cudaFreed(); cudssMine(); ncclHelper(); }'
for toolkit in "$cuda" "$work/nowhere"; do
  CUDALD_TOOLKIT=$toolkit leaves_alone cc -shared plugin.o
  is_quiet
done
