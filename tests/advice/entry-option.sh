#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main whole
for linker in $(linkers); do
  for option in -expt-relaxed-constexpr -Wl,-extended-lambda; do
    links g++ -fuse-ld="$linker" $option main.o whole.o -L"$lib" -lcudart_static
    says '[allow=dropped-option]' "${option#-Wl,}"
    starts
  done
done
leaves_alone g++ -shared -expt-relaxed-constexpr whole.o -L"$lib" -lcudart_static

refuses g++ -lineinfo main.o whole.o
says "-lineinfo is an option of nvcc's"
