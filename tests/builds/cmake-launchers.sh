#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs cmake ninja
fixtures alone
# As in Kokkos, a rule launcher puts nvcc in the compiler's place.
cat >swap <<'EOF'
#!/bin/sh
[ "$1" != "$2" ] || { shift 2; exec nvcc -arch=sm_90 "$@"; }
exit 1
EOF
printf '#!/bin/sh\ntouch launched\nexec "$@"\n' >launch
chmod +x swap launch
echo 'set(CMAKE_C_FLAGS_INIT -DZERO=0)' >own.cmake
echo 'int first(void); int main(void) { return first() + ZERO; }' >main.c
mkdir swapped
cat >swapped/CMakeLists.txt <<'EOF'
set(CMAKE_C_LINKER_LAUNCHER "")
add_executable(swapped ../main.c ../alone.o)
set_property(DIRECTORY PROPERTY RULE_LAUNCH_LINK "${CMAKE_SOURCE_DIR}/swap ${CMAKE_C_COMPILER}")
EOF
cat >CMakeLists.txt <<'EOF'
cmake_minimum_required(VERSION 3.21)
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF) # nvcc does not know that option
project(launchers C)
add_executable(launched-app main.c alone.o)
add_subdirectory(swapped)
EOF
for generator in Ninja 'Unix Makefiles'; do
  CMAKE_C_LINKER_LAUNCHER=$work/launch cmake -B "$generator" -G "$generator" \
    --toolchain "$prefix/share/cudald/toolchain.cmake" -DCUDALD_CHAIN_TOOLCHAIN=own.cmake
  cmake --build "$generator"
  [[ -e $generator/launched ]]
  for program in launched-app swapped/swapped; do
    cp "$generator/$program" app
    registers apply_first
  done
done
