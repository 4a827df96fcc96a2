#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs cmake
nvidia_library kit/lib64/libcudart.so.13 'int cudaFree(void) { return 0; }'
export CUDA_HOME=$work/kit
echo 'int own(void) { return 0; }' >own.c
echo 'int cudaFree(void), own(void); int main(void) { return cudaFree() + own(); }' >main.c
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(p C)
add_library(own SHARED own.c)
add_executable(app main.c)
target_link_libraries(app own)
install(TARGETS app own)
END

# installs RUN-PATH OPTION...
installs() {
  rm -rf build prefix
  cmake -B build --toolchain "$prefix/share/cudald/toolchain.cmake" "${@:2}"
  cmake --build build
  cmake --install build --prefix prefix
  [[ $(run_path prefix/bin/app) == "$1" ]] || fail "the run path is '$(run_path prefix/bin/app)'"
}
installs "$work/kit/lib64"
installs "$work/kit/lib64:/opt/a/folder/with/a/name/longer/than/the/build/folder" \
  -DCMAKE_INSTALL_RPATH=/opt/a/folder/with/a/name/longer/than/the/build/folder
installs '' -DCMAKE_SKIP_RPATH=ON
installs '' -DCMAKE_SKIP_INSTALL_RPATH=ON
