#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main caller_lto callee_lto
flags_of() {
  CUDALD_DEVICE_LINK=always cudald --cudald-verbose --cudald-cache=off nvcc -arch=sm_90 "$@" -o app 2>&1 |
    grep '/nvlink .*--arch' >messages
}
flags_of -dlto main.o caller_lto.o callee_lto.o -maxrregcount 64 -Xptxas -O2 -w --cudald-nvlink-flags=-suppress-stack-size-warning
says -maxrregcount=64 -Xptxas -O2 ' -w ' -suppress-stack-size-warning
launches apply_first
NVCC_APPEND_FLAGS=-maxrregcount=48 flags_of -dlto main.o caller_lto.o callee_lto.o
says -maxrregcount=48

# nvlink warns that it cannot tell the size of this kernel's stack.
probe first '__noinline__ __device__ int depth(int n) {
  volatile int frame[8]; frame[n & 7] = n; return n ? depth(n - 1) + frame[frame[0] & 7] : 42; }' '*cell = depth(*cell)'
rm app
for choice in on always; do
  refuses --cudald-device-link=$choice nvcc -arch=sm_90 -Werror all-warnings main.o first.o
  says 'Stack size'
done

# A line under -Werror is still repaired for anything else.
fixtures caller callee
archive libcallee.a callee.o
compile sparse.c 'int unused(void) { return cusparseCreate(0); }'
links nvcc -arch=sm_90 -Werror all-warnings main.o caller.o sparse.o libcallee.a
launches apply_first
