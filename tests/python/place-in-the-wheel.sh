#!/usr/bin/env bash
# The run path is read from what CMake or Meson will install, and never guessed.
. "$(dirname "$0")/../common.bash"
needs cmake meson ninja
environment builder
export VIRTUAL_ENV=$work/builder
wheel_library "$site/nvidia/cusparselt/lib/libcusparseLt.so.0" 'int cusparseLtInit() { return 0; }'
for_wheel() { bash -c '"$@"; exit' bdist_wheel "$@"; }
mkdir -p project/sub
echo 'int cusparseLtInit(void); int PyInit_e(void) { return cusparseLtInit(); }' >project/sub/e.c
expected="\$ORIGIN/../../../../../nvidia/cusparselt/lib"

printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(e C)' 'add_subdirectory(sub)' \
  'install(TARGETS e DESTINATION b/c/d/e)' >project/CMakeLists.txt
echo 'add_library(e MODULE e.c)' >project/sub/CMakeLists.txt
for generator in Ninja 'Unix Makefiles'; do
  rm -rf build
  cmake -S project -B build -G "$generator" -DSKBUILD_PLATLIB_DIR="$work/my wheel" -DCMAKE_INSTALL_PREFIX="$work/my wheel/a"
  CUDALD_STRICT=on for_wheel cudald --run cmake --build build
  [[ $(run_path build/sub/libe.so) == "$expected" ]]
done

cat >project/meson.build <<'END'
project('e', 'c')
import('python').find_installation(pure: false).extension_module('e', 'sub/e.c', install: true, subdir: 'a/b/c/d/e')
END
meson setup meson project
CUDALD_STRICT=on for_wheel cudald --run ninja -C meson
[[ $(run_path meson/e.*.so) == "$expected" ]]

cc -c -fPIC project/sub/e.c
for_wheel cudald -shared e.o -o e.so 2>messages
says '[allow=unknown-place]'
not contains ORIGIN < <(run_path e.so)
for_wheel cudald -shared e.o "$(advice "-Wl,[^']*")" -o e.so 2>messages
is_quiet
[[ $(run_path e.so) == "\$ORIGIN/../nvidia/cusparselt/lib" ]]
