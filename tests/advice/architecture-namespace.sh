#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

head='#include <thrust/complex.h>
  float norm_of(thrust::complex<float>)'
compile user.cu "$head; int main() { return norm_of(0); }" 2>messages || skip "no Thrust"
nm user.o | contains 'THRUST_.*_900_NS' || skip "this Thrust has one namespace"
compile gpu.cu "$head { return 0; }" -gencode=arch=compute_80,code=sm_80
refuses user.o gpu.o
says norm_of "another architecture's namespace in gpu.o" _800_900_NS 'fix: compile both with the same -arch'
links -shared user.o gpu.o
says norm_of '[allow=undefined-name]'
compile gpu.cu "$head { return 0; }"
links user.o gpu.o
./app

c++ -c -fPIC -I"$include" -I"$include/cccl" -xc++ user.cu
refuses user.o gpu.o
says 'fix: compile user.cu with nvcc -x cu'
