#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs cmake ninja
fixtures caller_multi callee_multi
cat >CMakeLists.txt <<EOF
cmake_minimum_required(VERSION 3.21)
project(gpu C)
find_package(cudald REQUIRED)
foreach(name project own)
  add_executable(\${name} "$sources/main.c" caller_multi.o callee_multi.o)
endforeach()
cudald_enable(project)
cudald_enable(own SETTINGS "arch=sm_86;sm_89" strict \${MORE})
EOF
# shellcheck disable=SC2016
cache='a "cache" of $mine'
for generator in Ninja 'Unix Makefiles'; do
  cmake -B "$generator" -G "$generator" -DCMAKE_PREFIX_PATH="$prefix" '-DCUDALD_ARCH=sm_80;sm_90' \
    -DCUDALD_SPLIT=OFF -DCUDALD_RPATH=True -DCUDALD_CACHE="$cache"
  cmake --build "$generator" 2>&1 | not contains cudald:
  holds .nv_fatbin sm_80,sm_90 "$generator/project"
  holds .nv_fatbin sm_86,sm_89 "$generator/own"
  [[ -d $generator/$cache ]]
done
not cmake Ninja -DMORE=spilt=auto 2>messages
says "cudald has no setting 'spilt'"
