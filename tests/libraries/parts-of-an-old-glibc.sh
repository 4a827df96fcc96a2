#!/usr/bin/env bash
# Before glibc 2.34, the static runtime needs libdl, librt and libpthread, and no linker says so for
# a shared library.
. "$(dirname "$0")/../common.bash"

needs_extra gcc
needs_extra glibc-2.17
old=("$extras/gcc/bin/x86_64-conda-linux-gnu-gcc" --sysroot="$extras/glibc-2.17/x86_64-conda-linux-gnu/sysroot")
calls cudaFree
for runtime in -O1 -lcudart_static; do
  links "${old[@]}" -shared calls.o -L"$lib" $runtime
  is_quiet
  for part in dl rt pthread; do depends_on $part; done
  not contains ' U [^@]*$' < <(nm -Du app)
done
leaves_alone "${old[@]}" -shared calls.o -L"$lib" -lcudart_static -ldl -lrt -lpthread
leaves_alone cc -shared calls.o -L"$lib" -lcudart_static
