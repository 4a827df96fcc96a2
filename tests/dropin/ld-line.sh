#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main nested
own() { cc -print-file-name="$1"; }
line=(-m elf_x86_64 -pie -dynamic-linker /lib64/ld-linux-x86-64.so.2 "$(own Scrt1.o)" "$(own crti.o)"
  "$(own crtbeginS.o)" -lc main.o nested.o "$(own crtendS.o)" "$(own crtn.o)" -o app)
cudald "${line[@]}"
launches outer_first
mv app first
ld.cudald "${line[@]}"
cmp first app
