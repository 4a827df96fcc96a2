#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

compile lazy.c '#include <dlfcn.h>
  int main(int count, char **words) { return count > 1 && dlopen("libcuda.so.1", RTLD_LAZY | RTLD_GLOBAL) && cuInit(0); }'
for option in --unresolved-symbols=ignore-{all,in-object-files} --ignore-unresolved-symbol=cuInit; do
  leaves_alone cc lazy.o -Wl,--export-dynamic,"$option"
  is_quiet
done
leaves_alone cc -shared lazy.o -Wl,-z,undefs
is_quiet

# The last option wins, and one about libraries says nothing of objects.
for options in --unresolved-symbols=ignore-all,--unresolved-symbols=report-all --allow-shlib-undefined; do
  links lazy.o -Wl,$options
  depends_on cuda
done

shared_library libuser.so 'int use(void) { return cuInit(0); }'
calls use
leaves_alone cc calls.o -L. -luser -Wl,--allow-shlib-undefined,-rpath,"$work"
is_quiet

# Kernels are registered before main, so that cannot wait for the program.
fixtures main alone whole
for object in alone.o whole.o; do
  links main.o $object -Wl,--unresolved-symbols=ignore-all
  launches apply_first
done
compile user.c 'int start(void) { return cuInit(0); }'
links main.o alone.o user.o -Wl,--export-dynamic,--unresolved-symbols=ignore-all
not depends_on cuda
