#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

compile main.c 'int main(void) {}'
is_sanitized || ulimit -v 500000 -t 5
echo @loop >loop
refuses @loop
says 'loop names itself'
echo 'INPUT(-lloop)' >libloop.so
refuses main.o -L. -lloop
says 'libloop.so names itself'
for i in $(seq 40); do
  echo "@deep$((i + 1))" >"deep$i"
  echo "INPUT(deep$((i + 1)).ld)" >"deep$i.ld"
  echo "@wide$((i + 1)) @wide$((i + 1))" >"wide$i"
  echo "INPUT(wide$((i + 1)).ld wide$((i + 1)).ld)" >"wide$i.ld"
done
for input in @deep1 deep1.ld; do
  refuses main.o $input
  says 'more than 32 deep'
done
for input in @wide12 wide12.ld; do
  refuses main.o $input
  says 'the limit of'
done
