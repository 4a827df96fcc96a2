#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

calls cudaMelloc absent
archive lib.a calls.o
refuses lib.a
says cudaMelloc 'did you mean cudaMalloc?' 'lib.a(calls.o)' "undefined reference to \`absent'"
