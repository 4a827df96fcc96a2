// Whether a name is NVIDIA's is for the exports of its libraries to say. Where a library is not
// installed, only this list can: it has the functions that nearly every user of a library calls. A
// prefix is not enough, since programs have functions of their own such as cuTest or cudaInit.
#include "toolkit/family.h"

static const char known[] =
    "__cudaRegister* __cudaUnregisterFatBinary __cudaP*CallConfiguration __cudaLaunchKernel* "
    "__cudaGetKernel __cudaInitModule cudaMalloc cudaMallocHost cudaMallocManaged cudaMallocAsync "
    "cudaHostAlloc cudaFree cudaFreeHost cudaMemcpy cudaMemcpyAsync cudaMemcpyToSymbol cudaMemset "
    "cudaMemGetInfo cudaLaunchKernel cudaGetLastError cudaGetErrorString cuda[GS]etDevice "
    "cudaGetDeviceCount cudaGetDeviceProperties cudaDeviceGetAttribute cudaDeviceReset "
    "cudaDeviceSynchronize cudaStreamCreate cudaStreamSynchronize cudaEventCreate "
    "cudaRuntimeGetVersion cudaDriverGetVersion "
    "cuInit cuDriverGetVersion cuDeviceGet cuDeviceGetCount cuCtxCreate_v[234] cuCtxGetCurrent "
    "cuMemAlloc_v2 cuModuleLoadData cuModuleGetFunction cuLaunchKernel cuGetErrorString "
    "culibosInit cuFileDriverOpen cuFileHandleRegister cuFileRead cuFileWrite "
    "nvmlInit_v2 nvmlShutdown nvmlDeviceGetCount_v2 nvmlDeviceGetHandleByIndex_v2 "
    "cublasMpCreate cublasCreate_v2 cublasDestroy_v2 cublasGetVersion_v2 cublas[SDCZ]gemm_v2 "
    "cublasGemmEx cublasLtCreate cublasLtMatmul "
    "cusparseLtInit cusparseLtMatmul cusparseLtGetProperty cusparseLtGetVersion "
    "cusparseCreate cusparseDestroy cusparseGetVersion cusparseSpM[MV] "
    "cufftCreate cufftDestroy cufftGetVersion cufftPlan[123]d cufftPlanMany cufftExec[CDRZ]2[CDRZ] "
    "curandCreateGenerator curandDestroyGenerator curandGetVersion curandGenerateUniform "
    "cusolver[DSM][npg]Create cusolver[DSM][npg]Destroy cusolverGetVersion "
    "nppGetLibVersion nppGetStreamContext npp[is]Free npp[is]Malloc_[0-9]* npp[is]*_[0-9]*_Ctx "
    "nvrtcCreateProgram nvrtcCompileProgram nvrtcVersion __nvJitLink* nvJitLinkCreate "
    "nvJitLinkVersion nvFatbinCreate nvPTXCompilerCreate nvvmCreateProgram nvvmVersion "
    "nvjpegCreateSimple nvjpegCreateEx nvjpegDecode "
    "cuptiGetVersion cuptiSubscribe cuptiActivityEnable NVPW_InitializeHost "
    "nvtxRangePush[AW] nvtxRangePushEx nvtxRangePop nvtxMark[AW] __cu_demangle "
    "cudnnCreate cudnnDestroy cudnnGetVersion cudnnGetErrorString cudnnCreateTensorDescriptor "
    "cudnnBackendExecute ncclGetVersion ncclGetUniqueId ncclCommInitRank ncclCommInitAll "
    "ncclAllReduce ncclGetErrorString cutensorCreate cutensorGetVersion cutensorContract "
    "cudssCreate cudssDestroy cudssExecute cudssMatrixCreateCsr nvcompBatched*Async "
    "cusolverMpCreate nvjpeg2kCreateSimple nvtiffStreamCreate custatevecCreate cutensornetCreate "
    "nvshmem_malloc nvshmem_my_pe nvshmem_barrier_all nvshmemi_finalize *nvshmemi_init_thread* "
    "createInferRuntime_INTERNAL createInferBuilder_INTERNAL createNvOnnxParser_INTERNAL "
    "cuvidCreateDecoder cuvidCreateVideoParser NvEncodeAPICreateInstance";

bool symbol_is_known(const char *name) {
  return text_matches(name, known);
}
