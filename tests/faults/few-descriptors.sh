#!/usr/bin/env bash
# Where the system allows few descriptors or processes, fewer tools run at once.
. "$(dirname "$0")/../common.bash"

echo '__global__ void kAAAAAA() {}' >partAAAAAA.cu
nvcc -dc -gencode=arch=compute_90,code=sm_90 --no-compress partAAAAAA.cu
python3 "$tests/tools/multiply.py" partAAAAAA.o 40 module
compile empty.c 'int main() {}'
# shellcheck disable=SC2016
fake_tool nvlink 'sleep 0.2; exec $real "$@"'
export CUDALD_SPLIT=always CUDALD_JOBS=40 CUDALD_CACHE=off
links empty.o module*.o -o want
(
  ulimit -n 24
  links empty.o module*.o
)
is_quiet
cmp want app

# The limit on processes does not hold for root, so here fork itself refuses.
is_sanitized && exit
shared_library ./libfew.so '#define _GNU_SOURCE
  #include <dlfcn.h>
  #include <errno.h>
  #include <stdio.h>
  #include <unistd.h>
  pid_t fork(void) {
    int count = 0, child;
    FILE *list = fopen("/proc/thread-self/children", "r");
    while (fscanf(list, "%d", &child) == 1) count++;
    fclose(list);
    errno = EAGAIN;
    return count >= 6 ? -1 : ((pid_t(*)(void))dlsym(RTLD_NEXT, "fork"))();
  }'
LD_PRELOAD=$work/libfew.so links empty.o module*.o
is_quiet
cmp want app
is_tidy
