#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs_extra clang
clang=("$extras/clang/bin/clang" -w -O2 -fPIC -fopenmp -fopenmp-extensions --offload-arch=sm_90 --cuda-path="$cuda" -nogpulib)
"${clang[@]}" -c -xc - -o region.o <<<'int main(void) { int x = 0;
  _Pragma("omp target teams ompx_bare num_teams(1) thread_limit(1) map(x)") x = 1; return 0; }'
shared_library runtime/libomptarget.so 'int __tgt_target_kernel() {} void __tgt_register_lib() {} void __tgt_unregister_lib() {}'
set -- region.o -Lruntime -lomptarget -L"$extras/clang/lib" -lomp -Wl,-rpath,"$work/runtime:$extras/clang/lib"
leaves_alone cc "$@"
says '[allow=lost-offload]' region.o 'clang -fopenmp'
links "${clang[@]}" "$@"
is_quiet
