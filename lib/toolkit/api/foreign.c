#include "toolkit/api/foreign.h"

#include "base/text.h"

// The first row that fits has the name. The runtime of clang serves gcc's code too, and not the
// other way round.
static const ForeignRuntime runtimes[] = {
    {"__pgi_* Mcuda_compiled __nvomp_* __c_mcopy* __c_mset* __c_mzero* pgf90* pghpf_* _mp_preinit",
     "the runtime of NVIDIA's HPC compilers", NULL,
     "link with nvc, nvc++ or nvfortran, and the -cuda, -acc or -mp that it was compiled with",
     true},
    {"__tgt_*", "clang's runtime for OpenMP offloading", NULL,
     "link with clang -fopenmp and the --offload-arch that it was compiled with", false},
    {"GOMP_target* GOMP_teams* GOMP_offload_* GOACC_*", "gcc's runtime for offloading", NULL,
     "link with gcc and the -fopenmp or -fopenacc that it was compiled with", false},
    {"__kmpc_*", "clang's runtime for OpenMP", "omp", "link with clang -fopenmp", false},
    {"GOMP_* omp_get_* omp_set_* omp_in_* omp_*_lock", "a runtime for OpenMP", "gomp",
     "link with -fopenmp; through nvcc, write -Xcompiler before it", false},
};

const ForeignRuntime *foreign_runtime_of(const char *symbol) {
  return strchr("_MGop", *symbol) ? FIND_ROW(row, runtimes, text_matches(symbol, row->symbols))
                                  : NULL;
}
