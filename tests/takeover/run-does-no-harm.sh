#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

same_under_run() {
  local plain=0 run=0
  "$@" >want 2>&1 || plain=$?
  cudald --run "$@" >got 2>&1 || run=$?
  diff want got
  ((plain == run))
}
same_under_run nvcc --version
same_under_run nvcc --no-such-option
same_under_run sh -c 'command -v nvcc'
echo '#include <cudnn_absent.h>' >missing.cu
same_under_run nvcc -arch=sm_90 -ptx missing.cu

# A probe gets nvcc's own answer.
echo '__device__ int f(); __global__ void k(int *p) { *p = f(); } int main() {}' >conftest.cu
echo '__device__ int f() { return 1; }' >other.cu
same_under_run nvcc -arch=sm_90 conftest.cu other.cu -o conftest

echo 'int main(void) {}' >plain.c
echo 'const char *__asan_default_options(void) { return ""; }' >own.c
for sanitizer in address thread undefined; do
  cc -fsanitize=$sanitizer plain.c -o sanitized
  same_under_run ./sanitized
  same_under_run env ASAN_OPTIONS=detect_leaks=0 ./sanitized
done
cc -fsanitize=address plain.c own.c -o sanitized
same_under_run ./sanitized

shared_library libown.so ''
is_sanitized || LD_PRELOAD=$work/libown.so cudald --run cat /proc/self/maps | contains libown.so
