#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

# Each of these calls the program's registrar once more.
fixtures alone
open_library k alone.o
for n in $(seq 40); do cp libk.so "copy$n.so"; done
compile main.c '#include <dlfcn.h>
  #include <stdio.h>
  int main(void) {
    char name[32];
    for (int n = 1; n <= 40; n++) {
      sprintf(name, "./copy%d.so", n);
      if (!dlopen(name, RTLD_NOW))
        return 1;
    }
    return first();
  }'
links main.o -L. -lk -ldl
launches apply_first
(($(grep -c '^kernel .*apply_first' ran) <= 1))
