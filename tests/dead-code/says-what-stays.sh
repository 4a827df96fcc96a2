#!/usr/bin/env bash
# gpus says when it cannot act, and --explain lists only the copies that are made.
. "$(dirname "$0")/../common.bash"

compile main.c 'int entry(void); int main(void) { return entry(); }'
probe entry 'char table[8 << 20] = {1};' '*cell = 42'
cudald --explain main.o entry.o >explained
grep -q Targets explained
not grep 'left out' explained
cudald --explain main.o entry.o --cudald-gpus=sm_90 | contains 'left out of entry.o'

for lto in -flto -flto,-ffat-lto-objects; do
  probe entry '' '*cell = 42' -rdc=false -gencode=arch=compute_80,code=sm_80 -Xcompiler $lto
  links main.o entry.o --cudald-gpus=sm_90
  says 'kept the code for other GPUs in entry.o' -fno-lto
  links main.o entry.o
  is_quiet
done
