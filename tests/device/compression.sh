#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_plain callee_plain caller_lz4 callee_lz4 caller_zstd callee_zstd
for kind in plain lz4 zstd; do
  archive "$kind.a" "callee_$kind.o"
  links main.o "caller_$kind.o" "$kind.a"
  launches apply_first
done
