#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs clang aarch64-linux-gnu-gcc
echo 'int main(void) {}' >main.c
aarch64-linux-gnu-gcc -c main.c
# shellcheck disable=SC2016
for command in 'aarch64-linux-gnu-gcc main.o' 'clang --target=aarch64-linux-gnu main.o' \
  '$(aarch64-linux-gnu-gcc -print-prog-name=ld) -r main.o' '$(clang --target=aarch64-linux-gnu -print-prog-name=ld) -r main.o'; do
  sh -c "$command -o want"
  rm -f got
  cudald --run sh -c "$command -o got"
  cmp want got
done
fixtures main alone
cudald --run clang main.o alone.o -o app
launches apply_first
