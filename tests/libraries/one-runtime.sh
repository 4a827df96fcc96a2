#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main_both whole alone2
c++ -shared whole.o -L"$lib" -lcudart -Wl,-rpath,"$lib" -o libgpu.so
links main_both.o alone2.o -L. -lgpu
nm app | not contains ' [tT] cudaMalloc$'
launches apply_first apply_second
