#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main_both whole alone2
c++ -shared whole.o -o libgpu.so
links main_both.o alone2.o -L. -lgpu -L"$lib" -lcudart_static
depends_on cudart
launches apply_first apply_second
