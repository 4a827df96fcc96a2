#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main alone
links -shared alone.o --cudald-device-link=off -o libk.so
depends_on cudart libk.so
links main.o -L. -lk -L"$lib" -lcudart_static
is_quiet
depends_on cudart
launches apply_first

c++ -shared alone.o -o libk.so
links main.o -L. -lk
is_quiet
launches apply_first

open_library k alone.o
refuses main.o -L. -lk --cudald-runtime=static
says 'libk.so was never device-linked' 'static CUDA runtime' --cudald-runtime=shared

c++ -shared alone.o -L"$lib" -lcudart_static -o libk.so
for linker in $(linkers); do
  refuses -fuse-ld="$linker" -Wl,--allow-shlib-undefined main.o -L. -lk
  says 'libk.so was never device-linked' 'runtime of its own' -lcudart
done
