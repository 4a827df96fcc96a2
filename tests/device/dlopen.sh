#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures reload nested nested2
for runtime in static shared; do
  links --cudald-runtime=$runtime -shared nested.o -o liba.so
  links --cudald-runtime=$runtime -shared nested2.o -o libb.so
  links reload.o -ldl
  launches outer_first outer_second
done
