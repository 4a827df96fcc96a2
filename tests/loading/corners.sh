#!/usr/bin/env bash
# In each corner of glibc's loader, --inspect stops a program just if the real loader does.
. "$(dirname "$0")/../common.bash"
name=libcusparseLt.so.0
library() { shared_library "$1/$name" 'int cusparseLtInit() { return 0; }' "${@:2}"; }
# agrees starts|fails COMMAND...
agrees() {
  local real=starts model=starts
  "${@:2}" >ran 2>&1 || real=fails
  cudald --inspect "${@: -1}" >messages || model=fails
  [[ $real == "$1" && $model == "$1" ]] || fail "it $real, and by --inspect it $model: $(cat ran messages)"
}
program() { cc m.o "good/$name" "$@" -o app; }
library good
compile m.c 'int main() { return cusparseLtInit(); }'

program
agrees fails ./app
ASAN_OPTIONS+=:verify_asan_link_order=0 LD_PRELOAD="nothing.so $work/good/$name" agrees starts ./app

for level in 2 3 4 9; do
  library "v$level/glibc-hwcaps/x86-64-v$level"
  program "-Wl,-rpath,$work/v$level"
  agrees "$(./app 2>/dev/null && echo starts || echo fails)" ./app
done

library filter -Wl,-F,libreal.so "-Wl,-rpath,$work/filter"
library auxiliary -Wl,-f,libreal.so
program "-Wl,-rpath,$work/auxiliary"
agrees starts ./app
program "-Wl,-rpath,$work/filter"
agrees fails ./app
shared_library filter/libreal.so 'int cusparseLtInit() { return 0; }'
agrees starts ./app

mkdir text folder "folder/$name" program
echo 'INPUT(other)' >"text/$name"
cp app "program/$name"
for first in text folder program; do
  program "-Wl,-rpath,$work/$first:$work/good"
  agrees fails ./app
  says 'is no shared library'
done

for entry in '' .; do
  program "-Wl,-rpath,/nowhere:$entry"
  agrees fails ./app
  (cd good && agrees starts ../app && says 'empty or relative')
done

# A name that is bound lazily may come from a library that is opened first.
shared_library opened/libcuda.so.1 'int cuInit() { return 0; }'
compile lazy.c '#include <dlfcn.h>
  int main() { return dlopen("opened/libcuda.so.1", RTLD_LAZY | RTLD_GLOBAL) ? cuInit(0) : 1; }'
for binding in lazy:starts now:fails; do
  cc lazy.o -ldl -Wl,--export-dynamic,--unresolved-symbols=ignore-in-object-files "-Wl,-z,${binding%:*}" -o app
  agrees "${binding#*:}" ./app
done

# The version stays, though the entry that needs its library is turned into another kind.
nvidia_library versioned/libnccl.so.2 'int ncclGetVersion() { return 0; }'
calls ncclGetVersion cusparseLtInit
cc calls.o versioned/libnccl.so.2 "good/$name" "-Wl,-rpath,$work/good:$work/versioned" -o app
agrees starts ./app
printf '\025' | dd of=app bs=1 seek=$((0x$(objdump -h app | awk '$2 == ".dynamic" { print $6 }'))) conv=notrunc status=none
agrees fails ./app
says 'nothing loads libnccl.so.2'

# Python binds every name of an extension, and has libm loaded.
imports() { python3 -c 'import ctypes, sys; ctypes.CDLL(sys.argv[1])' "$1"; }
shared_library e.so 'double cbrt(); int PyInit_e(double x) { return cbrt(x) + PyErr_Occurred(); }'
agrees starts imports ./e.so
shared_library old/libframe.so 'int old_call() {}'
shared_library e.so 'int PyInit_e() { return old_call() + new_call(); }' old/libframe.so "-Wl,-rpath,$work/old"
agrees fails imports ./e.so
says new_call
