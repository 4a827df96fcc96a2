#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

mkdir plain
cp "$lib/stubs/libcuda.so" plain/libcuda.so.1
calls cuInit
LD_LIBRARY_PATH='' leaves_alone cc calls.o -L"$lib/stubs" -lcuda -Wl,-rpath,"$work/plain"
says 'will load a stub for libcuda.so.1' "fix: take $work/plain out of the run path"

# The runtime opens the driver by itself.
fixtures main whole
for runtime in static shared; do
  LD_LIBRARY_PATH=$work/plain links main.o whole.o --cudald-runtime=$runtime
  says '[allow=stub-library]' "fix: take $work/plain out of LD_LIBRARY_PATH"
  LD_LIBRARY_PATH=$work/plain not ./app 2>ran
  grep -q 'stub library' ran
  starts
done

shared_library real/libcuda.so.1 'int cuInit(int flags) { return 0; }'
leaves_alone cc calls.o -L"$lib/stubs" -lcuda -Wl,-rpath,"$work/real"
is_quiet
