// The functions come from comparing the exports of the runtime from CUDA 11.8 to 13.2, and those of
// the driver's and the maths libraries' stubs from 12.0 or 12.1 on. Not every release of each could
// be compared, so a function may have come one release earlier than its row says.
#include "toolkit/added.h"

#include "base/text.h"

typedef struct {
  Release release;
  const char *symbols; // shell patterns
} Addition;

static const Addition additions[] = {
    {RELEASE(12, 0), "__cudaGetKernel __cudaLaunchKernel __cudaRegisterUnifiedTable cudaInitDevice "
                     "cudaGetDeviceProperties_v2 cudaGraphExecGetFlags cudaStreamGetId "
                     "cudaGraphInstantiateWithParams"},
    {RELEASE(12, 1), "cudaGetKernel cuCtxSetFlags cuMulticastCreate cuMulticastAddDevice"},
    {RELEASE(12, 2), "cudaGraphAddNode cudaGraphNodeSetParams "
                     "cudaGraphExecNodeSetParams cudaMemAdvise_v2 cudaMemPrefetchAsync_v2 "
                     "cuGraphAddNode cuMemAdvise_v2 cuMemPrefetchAsync_v2 "
                     "cusolverDn[GS]etDeterministicMode"},
    {RELEASE(12, 3), "cudaFuncGetName cudaGraph*Dependencies_v2 cudaGraphAddNode_v2 "
                     "cudaGraphGetEdges_v2 cudaGraphNodeGetDependentNodes_v2 "
                     "cudaGraphConditionalHandleCreate cudaStreamBeginCaptureToGraph "
                     "cudaStreamGetCaptureInfo_v3 cudaStreamUpdateCaptureDependencies_v2"},
    {RELEASE(12, 4), "cudaDevice*egisterAsyncNotification cudaFuncGetParamInfo cuCtxFromGreenCtx "
                     "cuGreenCtxCreate cuGreenCtxDestroy cuDeviceGetDevResource cuFuncGetName "
                     "cuKernelGetName cuModuleEnumerateFunctions cuLibraryEnumerateKernels "
                     "cublas[SD]gemmGroupedBatched cufft*etPlanPropertyInt64 cusolverDnXlarft "
                     "cusparseSpMV_preprocess cusparseSpSM_updateMatrix"},
    {RELEASE(12, 5), "cudaGetDriverEntryPointByVersion cuCtxCreate_v4 cuCtxRecordEvent "
                     "cuCtxWaitEvent cuGreenCtxStreamCreate cuKernelGetLibrary cuStreamGetCtx_v2"},
    {RELEASE(12, 6), "cublasGemmGroupedBatchedEx cufftXtSetJITCallback cusolverDnXgeev* "
                     "cusolverDnXsyevBatched*"},
    {RELEASE(12, 8), "cudaEventElapsedTime_v2 cudaKernelSetAttributeForDevice cudaLibraryLoadData "
                     "cudaLibraryLoadFromFile cudaLibraryUnload cudaLibraryGetKernel "
                     "cudaLibraryGetGlobal cudaMemcpy*BatchAsync cudaStreamGetDevice "
                     "cuEventElapsedTime_v2 cuMemcpy*BatchAsync cuStreamGetDevice "
                     "cuCheckpointProcess* nvrtc[GS]etPCH* nvrtcSetFlowCallback"},
    {RELEASE(12, 9), "cublas[GS]etEmulationStrategy cuLogsCurrent cuLogsDumpTo*"},
    {RELEASE(13, 0), "__cudaGetProcAddress cudaDeviceGet*AtomicCapabilities cudaLogsCurrent "
                     "cudaLogsDumpTo* cudaLogs*egisterCallback cudaMemDiscard*BatchAsync "
                     "cudaMemPrefetchBatchAsync cudaMem[GS]etMemPool cudaMemGetDefaultMemPool "
                     "cuCtxGetDevice_v2 cuCtxSynchronize_v2 cuMemcpy*BatchAsync_v2 "
                     "cublas[GS]etFixedPointEmulation* cusolverDn[GS]etMathMode"},
    {RELEASE(13, 1), "cudaExecutionCtx* cudaGreenCtxCreate cudaDevSmResourceSplit* cudaGraphGetId "
                     "cudaDeviceGetDevResource cudaDeviceGetExecutionCtx cusparseSpMVOp*"},
    {RELEASE(13, 2), "cudaFuncGetParamCount cudaGraphNodeGetParams cudaLaunchHostFunc_v2 "
                     "cudaMemcpy*WithAttributesAsync cuLaunchHostFunc_v2 nvrtcGetTileIR*"},
};

// Under --default-stream per-thread, the headers add a suffix.
static const char *without_stream_suffix(const char *name) {
  return text_ends(name, "_ptsz") ? xstrndup(name, strlen(name) - strlen("_ptsz")) : name;
}

Release release_that_added(const char *name) {
  // nvJitLink's header puts its own release into each name, as in __nvJitLinkCreate_12_4.
  Strings pieces = text_split(text_after(name, "__nvJitLink"), "_");
  if (pieces.count == 3)
    return (Release)RELEASE(strtoul(pieces.at[1], NULL, 10), strtoul(pieces.at[2], NULL, 10));
  name = without_stream_suffix(name);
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

unsigned release_driver(Release release) {
  static const unsigned series[][10] = {
      {450, 455, 460, 465, 470, 495, 510, 515, 520},
      {525, 530, 535, 545, 550, 555, 560, 565, 570, 575},
      {580, 590, 595},
  };
  unsigned major = release_major(release) - 11, minor = release % 100;
  return major < COUNT_OF(series) && minor < COUNT_OF(series[0]) ? series[major][minor] : 0;
}
