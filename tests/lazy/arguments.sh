#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

# There are more arguments of each kind than registers, and the first calls come from many threads.
signature='int cublasMix(long a, long b, long c, long d, long e, long f, long g, long h, long i,
  double p, double q, double r, double s, double t, double u, double v, double w, double x)'
try() {
  "$1" -shared -fPIC -xc - -Wl,-soname,libcublas.so.13,--default-symver -o kit/libcublas.so.13 <<<"$signature {
    return a + 2*b + 3*c + 4*d + 5*e + 6*f + 7*g + 8*h + 9*i == 285 &&
           p + 2*q + 3*r + 4*s + 5*t + 6*u + 7*v + 8*w + 9*x == 285 ? 0 : 99; }
    int cublasCreate_v2(void) { return 0; }"
  ln -sf libcublas.so.13 kit/libcublas.so
  "$1" -c -xc - -o caller.o <<<"#include <pthread.h>
    $signature;
    void *call(void *status) { *(int *)status = cublasMix(1,2,3,4,5,6,7,8,9, 1,2,3,4,5,6,7,8,9); return 0; }
    int main(void) {
      pthread_t threads[16]; int statuses[16], all = 0;
      for (int i = 0; i < 16; i++) pthread_create(threads + i, 0, call, statuses + i);
      for (int i = 0; i < 16; i++) pthread_join(threads[i], 0), all |= statuses[i];
      return all; }"
  # shellcheck disable=SC2016
  links "$1" --cudald-lazy=cublas caller.o -pthread -Lkit -lcublas -Wl,-rpath,'$ORIGIN/kit' "${@:2}"
  not depends_on cublas
  ${EMULATOR:+"$EMULATOR"} ./app
}
mkdir kit
for linker in $(linkers); do try cc -fuse-ld="$linker"; done
try cc -no-pie
objdump -d app | sed -n '/<cublasMix>:/,/int3/p' | grep -c jmp | contains '^1$'

# The library's own errors: CUBLAS_STATUS_NOT_SUPPORTED.
shared_library kit/libcublas.so.13 'int other;'
status=0
./app || status=$?
((status == 15))

use_arm_toolkit
EMULATOR=qemu-aarch64 try aarch64-linux-gnu-gcc
