#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"
fixtures main whole
shared_library libtrap.so '__attribute__((constructor)) void trap(void) { creat("sprung", 0600); }'
links main.o whole.o -Wl,--no-as-needed -L. -ltrap -Wl,-rpath,"$work"
cudald --inspect --cudald-gpus=sm_90 app libtrap.so | contains 'nothing, on sm_90'
[[ ! -e sprung ]]
starts
[[ -e sprung ]]
