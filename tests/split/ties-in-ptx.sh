#!/usr/bin/env bash
# On a later GPU, the driver links each image's PTX, which may do what the machine code does not.
. "$(dirname "$0")/../common.bash"

fixtures main_both
export CUDALD_SPLIT=always
# later NAME 'declarations' 'statement that only the PTX has'
later() {
  compile "$1.cu" "#include \"check.h\"
    $2
    __global__ void $1_kernel(int *cell) {
    #if __CUDA_ARCH__ >= 900
      $3;
    #endif
      *cell = 42;
    }
    extern \"C\" int $1() { return expect([](int *cell) { $1_kernel<<<1, 1>>>(cell); }, 0, 42); }" \
    -rdc=true -std=c++17 -I"$sources" -arch=compute_90 -gencode=arch=compute_80,code=sm_80 "${@:4}"
}
both() {
  later first "$2" "$3"
  later second "$4" "$5"
  links main_both.o first.o second.o
  has_images "$1"
  registers first_kernel second_kernel
}
level='inline __device__ int level;'
both 2 "$level" 'level++' "$level" ''
both 1 "$level" 'level++' "$level" 'level++'
both 1 '__device__ int count;' '' 'extern __device__ int count;' 'count++'
helper='inline __noinline__ __device__ void step(int *p) { if (*p) printf("%d\n", p[1]); }'
both 2 "$helper" 'step(cell)' "__device__ int other(int *p) { printf(\"other\"); return *p ? p[1] : 0; } $helper" 'step(cell)'
both 1 "$helper" 'step(cell)' "${helper/p\[1\]/p[2]}" 'step(cell)'
both 1 "$helper" 'if (*cell) *(void (**)(int *))cell = step' '' 'if (*cell) (*(void (**)(int *))cell)(cell)'
