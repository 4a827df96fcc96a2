#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

mkdir -p env/conda-meta
export CONDA_PREFIX=$work/env
nvidia_library env/lib/libcusparseLt.so.0 'int cusparseLtInit(void) { return 0; }'
system=$(dirname "$(readlink -f "$(cc -print-file-name=libm.so.6)")")
compile main.c 'int main(void) { return cusparseLtInit(); }'
links main.o
[[ $(run_path) == "$work/env/lib" ]]

shared_library env/lib/libm.so.6 'int impostor;'
links main.o -Wl,--no-as-needed -lm
is_quiet
loads app libm "$system"
loads app libcusparseLt env/lib
./app

compile opener.c '#include <dlfcn.h>
  int main(void) { return dlsym(dlopen("libm.so.6", RTLD_NOW), "impostor") || cusparseLtInit(); }'
links opener.o
./app
rm env/lib/libm.so.6

# Here no order of the two folders would serve both libraries.
shared_library own/libown.so 'int own;'
shared_library env/lib/libown.so 'int impostor;'
nvidia_library own/libcusparseLt.so.0 'int cusparseLtInit(void) { return 1; }'
links main.o -Wl,--no-as-needed own/libown.so
says '[allow=unwritable-run-path]' 'take the place of own/libown.so'
[[ -z $(run_path) ]]
