#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_lto chain{1,2,3,4,5}_lto unwanted
archive gpu.a unwanted.o chain?_lto.o
links main.o caller_lto.o gpu.a
launches apply_first
is_quiet
# To nvlink, a variable that LTO code lacks is only worth a warning.
rm app
refuses main.o caller_lto.o chain[1-4]_lto.o
says 'device variable factor'
