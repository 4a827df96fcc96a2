#!/usr/bin/env bash
# The machine has these libraries, and the wheel's users have only what it requires.
. "$(dirname "$0")/../common.bash"
fixtures whole
nvidia_library kit/libcublas.so."$major" 'int cublasCreate_v2() {}'
shared_library kit/libtorch.so 'int aoti_torch_call() {}'
folder=nvidia/cu13/lib name=nvidia-cublas other=nvidia-cublas-cu12
needs_cuda_13
extension() {
  mkdir -p w/pkg
  compile e.c 'int PyInit_e() { return cublasCreate_v2(); }'
  c++ -shared e.o whole.o -Lkit -lcublas "$lib/libcudart_static.a" "$@" -o w/pkg/e.so
}
export LD_LIBRARY_PATH=$work/kit
extension "-Wl,-rpath,\$ORIGIN/../$folder"
for requirement in "$name>=13,<14" 'NVIDIA_cuBLAS (>=13); sys_platform == "linux"' 'cuda-toolkit[cudart, cublas]==13.*' \
  nvidia-cusolver torch; do
  pack "$requirement"
  passes --strict --gpus=9.0 pkg.whl
  says 'verdict    passes on sm_90'
done
for requirement in numpy "$other" 'cuda-toolkit[cublas]==12.9' "$name; extra == 'gpu'" "$name; os_name == 'nt'"; do
  pack "$requirement"
  passes --gpus=9.0 pkg.whl
  is_stopped missing-requirement --strict pkg.whl
  says "Requires-Dist: $name>=13,<14" '--exclude libcublas.so.13' 'needed by pkg/e.so'
done

extension
pack "$name"
is_stopped missing-requirement --strict pkg.whl
extension "$(grep -o -- "-Wl,[^']*" messages)"
pack "$name"
passes --strict pkg.whl
extension "-Wl,-rpath,\$ORIGIN/../$folder:/home/builder"
pack "$name"
is_stopped build-run-path --strict pkg.whl
passes --strict --allow=build-run-path pkg.whl

# The lowest version is the one with the functions that are used.
nvidia_library kit/libcudart.so.12 'int cudaMemcpyBatchAsync() {}'
shared_library w/pkg/e.so 'int f() { cudaMemcpyBatchAsync(); }' -Lkit -lcudart "-Wl,-rpath,\$ORIGIN/../nvidia/cuda_runtime/lib"
pack 'nvidia-cuda-runtime-cu12>=12.1'
is_stopped missing-requirement --strict pkg.whl
says 'Requires-Dist: nvidia-cuda-runtime-cu12>=12.8,<13'
pack 'nvidia-cuda-runtime-cu12>=12.8,<13'
passes --strict --driver=570.86.15 pkg.whl
is_stopped old-driver --driver=535 pkg.whl
says 'it calls cudaMemcpyBatchAsync'

# PyTorch may have any name of its own, but not a launcher that was left out.
shared_library w/pkg/e.so 'int PyInit_e() { aoti_torch_call(); }' kit/libtorch.so
pack torch
passes --strict pkg.whl
shared_library w/pkg/e.so 'int PyInit_e() { aoti_torch_call(); launch_gemm(); }' kit/libtorch.so
pack torch
is_stopped undefined-name --strict pkg.whl
says launch_gemm
is_tidy
