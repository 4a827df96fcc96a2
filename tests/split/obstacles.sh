#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main alone2 {caller,callee}{,_ptx}
stays_whole() {
  links --cudald-split=always main.o alone2.o "${@:2}"
  has_images 1
  cudald --explain --cudald-split=always main.o alone2.o "${@:2}" -o app | contains "one image: .*$1"
}
links --cudald-split=always main.o alone2.o caller.o callee.o
has_images 2
stays_whole 'no machine code' caller_ptx.o callee_ptx.o
stays_whole 'the option' caller.o callee.o --cudald-nvlink-flags=-maxrregcount=64
compile seeker.c 'void cuFuncGetModule(void); void seek(void) { cuFuncGetModule(); }'
stays_whole 'by name' caller.o callee.o seeker.o
compile finder.c 'void *dlsym(); void *find(char *name) { return dlsym(0, name); }'
compile seeker.c 'void *find(); void *seek(void) { return find("cuKernelGetLibrary"); }'
stays_whole 'seeker.o can look kernels up by name' caller.o callee.o seeker.o finder.o
compile taker.c 'void cudaGetFuncBySymbol(void); void take(void) { cudaGetFuncBySymbol(); }'
stays_whole 'handle on a kernel' caller.o callee.o taker.o
