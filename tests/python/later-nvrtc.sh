#!/usr/bin/env bash
# A wheel compiles with whichever NVRTC pip installs, whatever kind of run path its line asks for.
. "$(dirname "$0")/../common.bash"
environment builder
export VIRTUAL_ENV=$work/builder
nvrtc() {
  rm -rf "$site/nvidia"
  shared_library "$site/nvidia/cu$major/lib/libnvrtc-builtins.so.$major.$1" 'int builtins;'
  wheel_library "$site/nvidia/cu$major/lib/libnvrtc.so.$major" "void *dlopen();
    int nvrtcCompileProgram() { return !dlopen(\"libnvrtc-builtins.so.$major.$1\", 2); }"
}
compile e.c 'int PyInit_e() { return nvrtcCompileProgram(); }'
mkdir -p build/lib.linux-x86_64-3/pkg "$site/pkg"
nvrtc 7
bash -c '"$@"; exit' bdist_wheel cudald -shared e.o "-Wl,--enable-new-dtags,-rpath,\$ORIGIN" -o build/lib.linux-x86_64-3/pkg/e.so
cp build/*/pkg/e.so "$site/pkg"
not contains '(^|:)/' < <(run_path "$site/pkg/e.so")
nvrtc 8
python3 -c 'import ctypes, sys; sys.exit(ctypes.CDLL(sys.argv[1]).PyInit_e())' "$site/pkg/e.so"
