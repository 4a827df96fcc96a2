#!/usr/bin/env bash
# What a wheel holds: no kernels, several builds of one library, and libraries under new names.
. "$(dirname "$0")/../common.bash"
shared_library w/pkg/e.so 'int f;'
pack
passes pkg.whl
is_stopped no-kernels --gpus=9.0 pkg.whl
is_stopped no-kernels --gpus=9.0 w

for arch in 80 90; do
  CODE=-gencode=arch=compute_$arch,code=sm_$arch compile k.cu '__global__ void k() {} void run() { k<<<1, 1>>>(); }'
  c++ -shared k.o "$lib/libcudart_static.a" -o "w/pkg/libk_$arch.so"
done
pack
passes --strict --gpus='8.0;9.0+PTX' pkg.whl
is_stopped wrong-gpu --gpus='75-real;90' pkg.whl
mv w/pkg/libk_80.so w/pkg/libother.so
pack
is_stopped wrong-gpu --gpus=9.0 pkg.whl
says 'pkg/libother.so has no code for sm_90'
reports 'file["kind"] == "wheel" and len(file["members"]) == 2 and file["stops"]' --gpus=9.0 pkg.whl

rm -r w
shared_library w/pkg.libs/libnvrtc-0a1b2c3d.so.13 'const char *part = "libnvrtc-builtins.so.13.1"; int nvrtcVersion() {}'
shared_library w/pkg/e.so 'int f() { nvrtcVersion(); }' w/pkg.libs/* "-Wl,--disable-new-dtags,-rpath,\$ORIGIN/../pkg.libs"
pack
is_stopped missing-parts pkg.whl
shared_library w/pkg.libs/libnvrtc-builtins.so.13.1 'int builtins;'
pack
passes --strict pkg.whl
shared_library w/pkg.libs/libcuda-4e5f6a7b.so.570.86.15 'int cuInit() { return 803; }'
pack
is_stopped bundled-driver pkg.whl
says '--exclude libcuda.so.1'
