#!/usr/bin/env bash
# Where a split link fails, the whole one decides.
. "$(dirname "$0")/../common.bash"

fixtures main caller alone2
refuses --cudald-split=off main.o caller.o alone2.o
mv messages whole
refuses --cudald-split=always main.o caller.o alone2.o
cmp whole messages
fixtures callee
# shellcheck disable=SC2016
fake_tool nvlink '[ -e cudald-2.o ] || exit 1; exec $real "$@"'
links --cudald-split=always main.o caller.o callee.o alone2.o
says "no split [allow=unmet-setting]"
has_images 1
launches apply_first

# A tool that was killed has decided nothing.
rm app
# shellcheck disable=SC2016
fake_tool nvlink '[ -e cudald-2.o ] || kill -KILL $$; exec $real "$@"'
refuses --cudald-split=always main.o caller.o callee.o alone2.o
says 'signal 9'
