#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

use_clang
fixtures main_both alone_clang alone2
echo 'int second(void) { int x = 1;
#pragma omp target map(x)
  x = 0;
  return x; }' >omp.c
"$extras/clang/bin/clang" -fopenmp --offload-arch=sm_90 -nogpulib --cuda-path=kit -fPIC -c omp.c
readelf -SW omp.o | contains llvm.offloading
compile library.c 'int __tgt_target_kernel(void) { return 1; } int __kmpc_global_thread_num(void) { return 0; }'
compile first.c 'int first(void) { return 0; }'
leaves_alone cc main_both.o first.o omp.o library.o
is_quiet

# Its records share the table, and after ld -r its images share the section.
ld -r omp.o alone_clang.o -o both.o
links main_both.o both.o library.o
is_quiet
launches apply_first
not grep -q omp_offloading ran
