#!/usr/bin/env bash
# A library with a DT_RUNPATH would no longer get the DT_RPATH of its program.
. "$(dirname "$0")/../common.bash"

shared_library lent/libhelper.so 'int helper(void) { return 0; }'
nvidia_library kit/libcusparseLt.so.0 'int cusparseLtInit(void) { return 0; }'
compile host.c '#include <dlfcn.h>
  int main(void) { return !dlopen("./plug-in.so", RTLD_NOW); }'
cc host.o -Wl,--disable-new-dtags,-rpath,"$work/lent" -o host
compile plug-in.c 'int go(void) { return helper() + cusparseLtInit(); }'
links -shared plug-in.o -Llent -lhelper -Lkit -o plug-in.so
./host
links -shared plug-in.o -Llent -lhelper -Lkit -Wl,--enable-new-dtags -o plug-in.so
readelf -d plug-in.so | contains RUNPATH

# A relative run path serves only in the folder of the link.
compile main.c 'int main(void) { return cusparseLtInit(); }'
links main.o -Lkit -Wl,-rpath,kit
(cd / && "$work/app")
