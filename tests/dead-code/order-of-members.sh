#!/usr/bin/env bash
# A member's copy stands where the member did, so constructors run in the same order.
. "$(dirname "$0")/../common.bash"

announce() { echo "#include <stdio.h>
  static int announced = puts(\"$1\"); int $1() { return announced; }"; }
compile early.cpp "$(announce early)"
compile kernel.cu "$(announce kernel) __global__ void k() {} void launch() { k<<<1, 1>>>(); }" -rdc=true
compile late.cpp "$(announce late)"
compile spare.cpp "$(announce spare)"
compile main.cpp 'int early(), kernel(), late(); int main() { return !(late() && kernel() && early()); }'
archive libk.a early.o spare.o kernel.o late.o
nvcc_dlink dlink.o kernel.o
for linker in $(linkers); do
  for inputs in libk.a '-Wl,--whole-archive libk.a -Wl,--no-whole-archive'; do
    # shellcheck disable=SC2086
    c++ -fuse-ld="$linker" main.o $inputs dlink.o -L"$lib" -lcudadevrt -lcudart_static -o want
    # shellcheck disable=SC2086
    links -fuse-ld="$linker" main.o $inputs -Wl,-Map=map
    is_quiet
    holds __nv_relfatbin compute_90
    [[ $(./app) == "$(./want)" ]]
    grep -qF 'libk.a(kernel.o)' map
    grep -qF 'libk.a(late.o)' map
    not grep -e "$TMPDIR" -e 'libk.a(libk.a' map
  done
done
