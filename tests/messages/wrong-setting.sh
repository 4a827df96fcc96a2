#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main whole
refuses --cudald-arhc=sm_90 main.o whole.o
says --cudald-arhc 'did you mean --cudald-arch?'
refuses main.o whole.o -Wl,--cudald-runtime=both
says runtime 'static or shared'
CUDALD_JOBS=many refuses main.o whole.o
says CUDALD_JOBS
CUDALD_TOLKIT=x links main.o whole.o
says 'did you mean CUDALD_TOOLKIT?'
