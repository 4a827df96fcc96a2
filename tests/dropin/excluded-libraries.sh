#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures caller caller2 callee
nvcc_dlink dlink.o caller.o callee.o
archive libgpu.a caller.o callee.o dlink.o
check() {
  nm -D --defined-only app >exports
  grep -q ' second$' exports
  not grep ' first$' exports
}
for linker in $(linkers); do
  line=(-fuse-ld="$linker" -shared caller2.o '-Wl,--whole-archive,libgpu.a,--no-whole-archive,--exclude-libs,libgpu.a')
  links "${line[@]}"
  check
done
rm app
cudald --explain "${line[@]}" -o app | sh -e
check
