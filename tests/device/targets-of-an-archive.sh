#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_90only callee_multi
archive vendor.a callee_multi.o
links --cudald-strict main.o caller_90only.o vendor.a
is_quiet
launches apply_first
