#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

fixtures main
probe first '#include <omp.h>
  int lanes() { int count = 0; _Pragma("omp parallel") count = omp_get_num_threads(); return count; }' \
  '*cell = 42' -Xcompiler -fopenmp
archive libk.a first.o
for linker in $(linkers); do
  links -fuse-ld="$linker" main.o libk.a
  is_quiet
  starts
  links -fuse-ld="$linker" -shared first.o -o libk.so
  python3 -c 'import ctypes; ctypes.CDLL("./libk.so")'
done

# With no CUDA, or in a sound library, the runtime is the user's affair.
compile host.c 'int main(void) { return omp_get_num_threads(); }'
refuses host.o
not grep -q cudald: messages
fixtures whole
leaves_alone c++ -shared whole.o host.o -L"$lib" -lcudart_static
is_quiet

# To add libgomp alone would run these regions on the CPU without a word.
compile offload.c 'int offload(void) { int x = 0; _Pragma("omp target map(x)") x = 1; return x; }' -fopenmp -foffload=disable
refuses main.o libk.a offload.o
says offload.o 'runtime for offloading'
links main.o libk.a offload.o "$(advice -fopenmp)" -foffload=disable
