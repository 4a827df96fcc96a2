#!/usr/bin/env bash
# A run path does not reach what a library needs, at any depth.
. "$(dirname "$0")/../common.bash"

nvidia_library kit/lib64/libcudart.so.12 'int cudaFree(void *p) { return 0; }'
export CUDALD_TOOLKIT=$work/kit
inner() { shared_library libinner.so 'int inner(void) { return cudaFree(0); }' -Lkit/lib64 -lcudart "$@"; }
inner
shared_library libouter.so 'int outer(void) { return inner(); }' -L. -linner -Wl,-rpath,"$work"
compile main.c 'int main(void) { return outer(); }'
line=(main.o -L. -louter "-Wl,-rpath,$work")

# GNU ld rejects the line, so it is repaired. The others accept it.
links "${line[@]}"
is_quiet
./app
for linker in $(linkers | grep -v bfd); do
  inner
  leaves_alone cc "-fuse-ld=$linker" "${line[@]}" -Wl,-rpath,"$work/kit/lib64" -Wl,--enable-new-dtags
  says 'will not find libcudart.so.12' "$work/libinner.so needs it"
  will_not_start ./app
  inner "$(advice '-Wl,-rpath,[^ ,]*')"
  leaves_alone cc "-fuse-ld=$linker" "${line[@]}"
  is_quiet
  ./app
done
