#!/usr/bin/env bash
# A compile gets NVIDIA's headers in any format of messages.
. "$(dirname "$0")/../common.bash"

echo '#include <cub/version.cuh>' >version.cpp
if g++ -c version.cpp 2>/dev/null; then skip 'the compiler finds the header by itself'; fi
for option in -fdiagnostics-format=json -fdiagnostics-color=always; do
  rm -f version.o
  cudald g++ $option -c version.cpp
  [[ -s version.o ]]
done
