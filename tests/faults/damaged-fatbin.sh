#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller callee_zstd
try() {
  cp callee_zstd.o bad.o
  patch_module bad.o "$1" "$2"
  cp bad.o before.o
  (
    is_sanitized || ulimit -v 500000 -t 5
    refuses main.o caller.o bad.o
  )
  says 'cannot read bad.o' "$3"
  cmp before.o bad.o
}
try 0 '\0' header
try 8 '\xff\xff\xff\xff' 'larger than its section'
try 20 '\0\0\0\0' 'does not fit'
try 72 '\0\0\0\0\1' '1024 MiB'
try 72 '\0\0\0\x3f' 'GPU code in its fatbin is damaged'
