#!/usr/bin/env bash
# The host's name for a variable need not be the device's.
. "$(dirname "$0")/../common.bash"

fixtures main_both
export CUDALD_SPLIT=always
for text in 'struct Tile { int size, stages; }; template <Tile T> __constant__ int gain;
  #define GAIN gain<Tile{64, 0}>' 'struct [[gnu::abi_tag("v2")]] Gain { int value; }; inline __constant__ Gain gain;
  #define GAIN gain'; do
  probe first "$text" '*cell = 42 + *(const int *)&GAIN' -std=c++20
  probe second "$text" '*cell = 42' -std=c++20
  links main_both.o first.o second.o
  has_images 2
  probe second "$text
    void tune(int value) { cudaMemcpyToSymbol(GAIN, &value, sizeof value); }" '*cell = 42' -std=c++20
  links main_both.o first.o second.o
  has_images 1
  launches first_kernel second_kernel
done

# A shared library hides its host names.
probe first 'inline __constant__ int gain;' '*cell = 42 + gain'
probe second 'inline __constant__ int gain; void tune(int value) { cudaMemcpyToSymbol(gain, &value, sizeof value); }' '*cell = 42'
open_library second second.o
links main_both.o first.o -L. -lsecond
has_images 1
launches first_kernel second_kernel
