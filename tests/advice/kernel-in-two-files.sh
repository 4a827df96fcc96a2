#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_cuda_13
for name in a b; do
  compile $name.cu "template <class T> __global__ void put(T *cell) { *cell = 1; }
    extern \"C\" void $name() { put<<<1, 1>>>((int *)0); }" \
    -static-global-template-stub=false --device-entity-has-hidden-visibility=false
  c++ -shared $name.o -L"$lib" -lcudart_static -o lib$name.so
done
calls a b
links calls.o ./liba.so ./libb.so
says '[allow=library-collision]' 'liba.so and ./libb.so' 'put<int>'
links calls.o a.o ./libb.so --cudald-runtime=static
says 'a.o and ./libb.so'
c++ -shared b.o -L"$lib" -lcudart_static "$(advice -Wl,-Bsymbolic)" -o libb.so
links calls.o ./liba.so ./libb.so
is_quiet

for name in a b; do open_library $name $name.o; done
links calls.o ./liba.so ./libb.so
is_quiet
