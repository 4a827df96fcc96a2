#!/usr/bin/env bash
# cuSPARSE needs the nvJitLink of its own minor release.
. "$(dirname "$0")/../common.bash"

nvidia_library new/libnvJitLink.so.12 'int __nvJitLinkCreate_12_1(void) {} int __nvJitLinkCreate_12_4(void) { return 0; }'
nvidia_library old/libnvJitLink.so.12 'int __nvJitLinkCreate_12_1(void) {}'
nvidia_library new/libcusparse.so.12 'int cusparseCreate(void) { return __nvJitLinkCreate_12_4(); }' -Lnew -lnvJitLink
compile main.c 'int main(void) { return cusparseCreate(); }'
for linker in $(linkers); do
  for kind in -pie -shared; do
    line=("-fuse-ld=$linker" "$kind" main.o new/libcusparse.so "-Wl,--no-as-needed,-rpath,$work/old:$work/new")
    cudald "${line[@]}" old/libnvJitLink.so -o app 2>messages || true
    says 'old/libnvJitLink.so' 'is older' '__nvJitLinkCreate_12_4, which CUDA 12.4 has' 'from one release'
  done
done
links main.o -Lnew -lcusparse -Wl,--no-as-needed,-rpath,"$work/new" -lnvJitLink
is_quiet
./app
