#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

nvidia_library kit/lib64/libcudart.so.12 'int cudaFree(void *p) { return 0; }'
compile main.c 'int main(void) { return cudaFree(0); }'
for linker in $(linkers); do
  line=(cc "-fuse-ld=$linker" main.o -Lkit/lib64 -lcudart)
  leaves_alone "${line[@]}"
  says 'will not find libcudart.so.12 [allow=missing-library]' "does not search $work/kit/lib64"
  will_not_start ./app
  leaves_alone "${line[@]}" "$(advice '-Wl,-rpath,[^ ,]*')"
  is_quiet
  ./app
done
LD_LIBRARY_PATH=$work/kit/lib64 leaves_alone "${line[@]}"
is_quiet
refuses "${line[@]}" --cudald-strict
links "${line[@]}" --cudald-strict --cudald-allow=missing-library
is_quiet

# The program that loads a library may bring the runtime, and a machine may lack the driver.
leaves_alone "${line[@]}" -shared -Wl,-soname,libapp.so
is_quiet
calls cuInit
leaves_alone cc calls.o -L"$lib/stubs" -lcuda
is_quiet
