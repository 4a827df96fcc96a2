#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main nested
seq 16 | xargs -P 8 -I N cudald main.o nested.o -o appN
[[ $(md5sum app* | cut -d' ' -f1 | sort -u | wc -l) == 1 && $(find cache -type f | wc -l) == 1 ]]
is_tidy
