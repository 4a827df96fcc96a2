#!/usr/bin/env bash
# shellcheck disable=SC2016
. "$(dirname "$0")/../common.bash"

fixtures alone
TMPDIR=$work/absent leaves_alone ld -shared alone.o
says 'warning: cannot make a temporary folder'
fake_ld 'case "$*" in *cudald-image*) echo no room >&2; exit 1 ;; esac; exec $real "$@"'
leaves_alone cc -Bfake -shared alone.o
says 'warning: the repaired line did not link' 'no room'
fake_tool nvlink 'kill -SEGV $$'
leaves_alone cc -shared alone.o
says warning 'signal 11'
is_tidy
