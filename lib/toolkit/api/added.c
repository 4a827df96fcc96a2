// functions.def has the driver's and the runtime's functions. The rest come from comparing the
// exports of the libraries' stubs. Not every release of those could be compared, so such a function
// may have come one release earlier than its row says.
#include "toolkit/api/added.h"

#include "base/text.h"

typedef struct {
  Release release;
  const char *symbols; // shell patterns
} Addition;

static const Addition additions[] = {
    {RELEASE(12, 0), "__cudaGetKernel __cudaLaunchKernel __cudaRegisterUnifiedTable "
                     "cudaGetDeviceProperties_v2"},
    {RELEASE(12, 2), "cusolverDn[GS]etDeterministicMode"},
    {RELEASE(12, 4), "cublas[SD]gemmGroupedBatched cufft*etPlanPropertyInt64 cusolverDnXlarft "
                     "cusparseSpMV_preprocess cusparseSpSM_updateMatrix"},
    {RELEASE(12, 6), "cublasGemmGroupedBatchedEx cufftXtSetJITCallback cusolverDnXgeev* "
                     "cusolverDnXsyevBatched*"},
    {RELEASE(12, 8), "nvrtc[GS]etPCH* nvrtcSetFlowCallback"},
    {RELEASE(12, 9), "cublas[GS]etEmulationStrategy"},
    {RELEASE(13, 0),
     "__cudaGetProcAddress cublas[GS]etFixedPointEmulation* cusolverDn[GS]etMathMode"},
    {RELEASE(13, 1), "cusparseSpMVOp*"},
    {RELEASE(13, 2), "nvrtcGetTileIR*"},
};

typedef struct {
  const char *name;
  Release release;
} Function;

#define FUNCTION(name, major, minor) {name, RELEASE(major, minor)},
static const Function functions[] = {
#include "toolkit/api/functions.def"
};
#undef FUNCTION

static int by_name(const void *name, const void *function) {
  return strcmp(name, ((const Function *)function)->name);
}

// Under --default-stream per-thread, the headers add a suffix.
static const char *without_stream_suffix(const char *name) {
  return text_matches(name, "*_ptsz *_ptds") ? xstrndup(name, strlen(name) - strlen("_ptsz"))
                                             : name;
}

Release release_that_added(const char *name) {
  // nvJitLink's header puts its own release into each name, as in __nvJitLinkCreate_12_4.
  Strings pieces = text_split(text_after(name, "__nvJitLink"), "_");
  if (pieces.count == 3)
    return (Release)RELEASE(strtoul(pieces.at[1], NULL, 10), strtoul(pieces.at[2], NULL, 10));
  name = without_stream_suffix(name);
  const Function *function =
      bsearch(name, functions, COUNT_OF(functions), sizeof *functions, by_name);
  if (function)
    return function->release;
  const Addition *addition = FIND_ROW(row, additions, text_matches(name, row->symbols));
  return addition ? addition->release : 0;
}

// Functions that kept their names and changed their parameters. CUDA 12's headers call
// cudaGetDeviceProperties and cudaStreamGetCaptureInfo by other names, so its objects have neither.
static const struct {
  unsigned major;
  const char *symbols;
} changes[] = {
    {12, "cudaGetDriverEntryPoint cudaGraphExecUpdate cudaGraphInstantiate"},
    {13, "cudaMemAdvise cudaMemPrefetchAsync cudaMemcpy*BatchAsync cudaGraphAddNode "
         "cudaGraph*Dependencies cudaGraphGetEdges cudaGraphNodeGetDependentNodes "
         "cudaStreamUpdateCaptureDependencies cudaGetDeviceProperties cudaStreamGetCaptureInfo"},
};

bool symbol_differs_between(const char *name, unsigned major, unsigned other) {
  return FIND_ROW(row, changes,
                  (major < row->major) != (other < row->major) &&
                      text_matches(without_stream_suffix(name), row->symbols));
}
