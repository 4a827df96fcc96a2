#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main alone
# shellcheck disable=SC2016
python3 -c '
object = open("alone.o", "rb").read()
assert b"_caller_cu_" in object
open("odd.o", "wb").write(object.replace(b"_caller_cu_", b"\"\\\n,;$(\xff %s"))'
links main.o odd.o
launches apply_first
