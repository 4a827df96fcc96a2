#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

probe() {
  echo "char $2(void); int main(void) { return $2(); }" >probe.c
  mkdir -p "$(dirname "$1")"
  cudald -w probe.c "${@:3}" -o "$1" 2>messages
}
toolkit_tree kit lib64
export CUDALD_TOOLKIT=$work/kit
for output in conftest CMakeFiles/CMakeScratch/TryCompile-a/cmTC_1a2b3 meson-private/tmp1/output.exe; do
  not probe $output cudaMalloc
  not probe $output cos -lcudart
  not probe $output puts -lcublas_device
  not grep cudald messages
  probe $output cuInit -lcuda
  is_quiet
done
probe program cudaMalloc
cp probe.c conftest.c
not cudald conftest.c
