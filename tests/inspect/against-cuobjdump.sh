#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"
PATH+=:$extras/cuobjdump/bin
needs cuobjdump
needs_library curand.so
fixtures main caller_multi callee_multi
nvcc -arch=sm_90 main.o caller_multi.o callee_multi.o -o app
for file in caller_multi.o app "$lib/libcurand.so"; do
  cuobjdump -all -lelf "$file" | grep -oE 'sm_[0-9]+[af]?\.cubin' | cut -d. -f1 | sort | uniq -c >want
  reports 'dict((form, int(count)) for count, form in map(str.split, open("want")))
    == {each["form"]: each["count"] for each in file["code"] if each["form"].startswith("sm_")}' "$file"
done
