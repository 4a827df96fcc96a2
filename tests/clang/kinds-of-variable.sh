#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

# No runtime since CUDA 12 registers textures or surfaces, so this one only prints what it is told.
use_clang
cat >kinds.cu <<'END'
#define __global__ __attribute__((global))
template <class T, int D, int M> struct __attribute__((device_builtin_texture_type)) texture { int a; };
template <class T, int D> struct __attribute__((device_builtin_surface_type)) surface { int a; };
texture<float, 2, 1> picture;
surface<void, 3> volume;
__attribute__((device)) int counter[3];
__attribute__((constant)) double rate;
int main() {}
END
"${clang[@]}" -nocudainc -nocudalib --offload-arch=sm_90 -fgpu-rdc -c kinds.cu
compile runtime.c '#include <stdio.h>
  void *__cudaRegisterFatBinary() { return 0; }
  void __cudaRegisterFatBinaryEnd() {}
  void __cudaUnregisterFatBinary() {}
  void __cudaRegisterFunction() {}
  void __cudaRegisterVar(void *i, void *h, char *d, char *name, int e, size_t size, int constant) {
    printf("variable %s %zu %d\n", name, size, constant); }
  void __cudaRegisterTexture(void *i, void *h, char *d, char *name, int dimensions, int normalized) {
    printf("texture %s %d %d\n", name, dimensions, normalized); }
  void __cudaRegisterSurface(void *i, void *h, char *d, char *name, int dimensions) {
    printf("surface %s %d\n", name, dimensions); }'
links kinds.o runtime.o
is_quiet
./app | sort >got
diff got - <<'END'
surface volume 3
texture picture 2 1
variable counter 12 0
variable rate 8 1
END
