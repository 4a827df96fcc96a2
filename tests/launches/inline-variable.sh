#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

module() {
  compile "$1.cu" "#include \"check.h\"
    $2 __global__ void $1_kernel(int *p) { $3; }
    extern \"C\" int $1() { return expect([](int *p) { $1_kernel<<<1, 1>>>(p); }, 1, 42); }" -dc -std=c++17 -I"$sources" "${@:4}"
}
compile main.c 'int main(void) { int result = one(); return result ? result : two(); }'
for kind in 'inline __device__ int level;|level' 'template <class T> __device__ T level = 1;|level<int>' \
  'inline __device__ int &level() { static int own; return own; }|level()'; do
  module one "${kind%|*}" "${kind#*|} = *p = 42"
  module two "${kind%|*}" "*p = ${kind#*|}" -arch=compute_90
  nvcc_dlink one_link.o one.o
  links main.o two.o one.o one_link.o
  says 'replaced the device link in one_link.o' 'two.o would get a second copy of level'
  launches one_kernel two_kernel
done

nvcc_dlink two_link.o two.o
leaves_alone c++ main.o one.o two.o one_link.o two_link.o -L"$lib" -lcudart_static
says 'two copies of level()::own [allow=variable-copies]'

# Copies of a constant, and of a variable that one side never uses, do no harm.
code='inline __device__ const int table[] = {0, 42}; inline __device__ int level;'
module one "$code" 'level = *p = table[*p]'
module two "$code" '*p = table[*p]'
nvcc_dlink one_link.o one.o
links main.o two.o one.o one_link.o
is_quiet
launches one_kernel two_kernel
