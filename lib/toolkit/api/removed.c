// The functions come from comparing the exports of CUDA 9.2, 10.0, 10.1, 10.2, 11.8, 12.0, 12.9
// and 13.0, and of cuDNN 8.9 and 9. A row is consulted only for what the toolkit at hand does not
// have.
#include "toolkit/api/removed.h"

static const Removal removals[] = {
    {"cudaConfigureCall cudaSetupArgument cudaLaunch cudaLaunch_ptsz", "", RELEASE(10, 1),
     "an ancient nvcc or clang launched kernels this way: recompile with the current toolkit"},
    {"cudaBindTexture* cudaUnbindTexture cudaGetTextureReference cudaGetTextureAlignmentOffset "
     "__cudaRegisterTexture",
     "", RELEASE(12, 0), "use texture objects (cudaCreateTextureObject), and recompile"},
    {"cudaBindSurfaceToArray cudaGetSurfaceReference __cudaRegisterSurface", "", RELEASE(12, 0),
     "use surface objects (cudaCreateSurfaceObject), and recompile"},
    {"cudaCreateTextureObject_v2 cudaGetTextureObjectTextureDesc_v2", "", RELEASE(12, 0),
     "the headers of CUDA 11 chose this name: recompile with the current toolkit"},
    {"cudaProfilerInitialize", "", RELEASE(12, 0), "delete the call; cudaProfilerStart is enough"},
    {"cudaGetDeviceProperties_v2 cudaStreamGetCaptureInfo_v[23]* cuda*ExternalSemaphoresAsync_v2* "
     "cudaEventElapsedTime_v2 cudaMemAdvise_v2 cudaMemPrefetchAsync_v2* cudaGraphAddNode_v2 "
     "cudaGraph*Dependencies_v2 cudaGraphGetEdges_v2 cudaGraphNodeGetDependentNodes_v2 "
     "cudaStreamUpdateCaptureDependencies_v2*",
     "", RELEASE(13, 0),
     "recompile with the current toolkit, calling it without the _v suffix that CUDA 12 had, or "
     "link with CUDA 12"},
    {"nvrtcGetNVVM nvrtcGetNVVMSize", "", RELEASE(13, 0),
     "call nvrtcGetLTOIR and nvrtcGetLTOIRSize"},
    {"cudaThreadSynchronize", "", RELEASE(13, 0), "call cudaDeviceSynchronize"},
    {"cudaThreadExit", "", RELEASE(13, 0), "call cudaDeviceReset"},
    {"cudaThread[GS]etLimit", "", RELEASE(13, 0), "call cudaDeviceGetLimit or cudaDeviceSetLimit"},
    {"cudaThread[GS]etCacheConfig", "", RELEASE(13, 0),
     "call cudaDeviceGetCacheConfig or cudaDeviceSetCacheConfig"},
    {"cudaSetDoubleForDevice cudaSetDoubleForHost", "", RELEASE(13, 0), "delete the call"},
    {"cudaLaunchCooperativeKernelMultiDevice", "", RELEASE(13, 0),
     "call cudaLaunchCooperativeKernel for each device"},

    {"cusparse[SDCZ]csrgemm cusparseXcsrgemmNnz", "", RELEASE(11, 0), "use cusparseSpGEMM"},
    {"cusparse[SDCZ]csrmv cusparse[SDCZ]csrmv_mp cusparse[SDCZ]hybmv", "", RELEASE(11, 0),
     "use cusparseSpMV"},
    {"cusparse[SDCZ]csrmm cusparse[SDCZ]csrmm2", "", RELEASE(11, 0), "use cusparseSpMM"},
    {"cusparse[SDCZ]csrsv_* cusparse[SDCZ]hybsv_* cusparseCsrsv_* cusparse*SolveAnalysisInfo", "",
     RELEASE(11, 0), "use cusparseSpSV"},
    {"cusparse[SDCZ]csrsm_*", "", RELEASE(11, 0), "use cusparseSpSM"},
    {"cusparse[SDCZ]csr2csc cusparseCsr2cscEx", "", RELEASE(11, 0), "use cusparseCsr2cscEx2"},
    {"cusparse[SDCZ]csrgeam cusparseXcsrgeamNnz", "", RELEASE(11, 0),
     "use the csrgeam2 functions, such as cusparseScsrgeam2"},
    {"cusparse[SDCZ]csric0 cusparse[SDCZ]csrilu0", "", RELEASE(11, 0),
     "use the csric02 and csrilu02 functions, such as cusparseScsrilu02"},
    {"cusparse[SDCZ]gtsv cusparse[SDCZ]gtsv_nopivot cusparse[SDCZ]gtsvStridedBatch", "",
     RELEASE(11, 0), "use the gtsv2 functions, such as cusparseSgtsv2"},
    {"cusparse[SDCZ]doti cusparse[CZ]dotci", "", RELEASE(11, 0), "use cusparseSpVV"},
    {"cusparse*HybMat cusparse[SDCZ]*2hyb cusparse[SDCZ]hyb2*", "", RELEASE(11, 0),
     "the HYB format is gone: use CSR (cusparseCreateCsr)"},
    {"cusparse[SDCZ]csrgemm2* cusparseXcsrgemm2Nnz cusparse*Csrgemm2Info", "", RELEASE(12, 0),
     "use cusparseSpGEMM"},
    {"cusparse[SDCZX]csrsv2_* cusparse*Csrsv2Info", "", RELEASE(12, 0), "use cusparseSpSV"},
    {"cusparse[SDCZX]csrsm2_* cusparse*Csrsm2Info", "", RELEASE(12, 0), "use cusparseSpSM"},
    {"cusparseCsrmvEx*", "", RELEASE(12, 0), "use cusparseSpMV"},
    {"cusparse[SDCZ]gemmi", "", RELEASE(12, 0), "use cusparseSpMM"},
    {"cusparseConstrainedGeMM*", "", RELEASE(12, 0), "use cusparseSDDMM"},
    {"cusparse[SDCZ]cs[rc]2dense", "", RELEASE(12, 0), "use cusparseSparseToDense"},
    {"cusparse[SDCZ]dense2cs[rc]", "", RELEASE(12, 0), "use cusparseDenseToSparse_convert"},
    {"cusparse[SDCZ]axpyi", "", RELEASE(12, 0), "use cusparseAxpby"},
    {"cusparse[SDCZ]gthr cusparse[SDCZ]gthrz", "", RELEASE(12, 0), "use cusparseGather"},
    {"cusparse[SDCZ]sctr", "", RELEASE(12, 0), "use cusparseScatter"},
    {"cusparse[SD]roti", "", RELEASE(12, 0), "use cusparseRot"},

    {"cudnnRNNForwardInference* cudnnRNNForwardTraining*", "", RELEASE(9, 0),
     "use cudnnRNNForward"},
    {"cudnnRNNBackwardData cudnnRNNBackwardDataEx", "", RELEASE(9, 0),
     "use cudnnRNNBackwardData_v8"},
    {"cudnnRNNBackwardWeights cudnnRNNBackwardWeightsEx", "", RELEASE(9, 0),
     "use cudnnRNNBackwardWeights_v8"},
    {"cudnn[GS]etRNNDescriptor_v6 cudnn[GS]etRNNBiasMode cudnn[GS]etRNNMatrixMathType "
     "cudnn[GS]etRNNPaddingMode cudnn[GS]etRNNProjectionLayers",
     "", RELEASE(9, 0), "use cudnnSetRNNDescriptor_v8 or cudnnGetRNNDescriptor_v8"},
    {"cudnnGetRNNLinLayer*Params", "", RELEASE(9, 0), "use cudnnGetRNNWeightParams"},
    {"cudnnGetRNNParamsSize", "", RELEASE(9, 0), "use cudnnGetRNNWeightSpaceSize"},
    {"cudnnGetRNNWorkspaceSize cudnnGetRNNTrainingReserveSize", "", RELEASE(9, 0),
     "use cudnnGetRNNTempSpaceSizes"},
    {"cudnnRNN[GS]etClip", "", RELEASE(9, 0), "use cudnnRNNSetClip_v9 or cudnnRNNGetClip_v9"},
    {"cudnn*PersistentRNNPlan", "", RELEASE(9, 0), "use cudnnBuildRNNDynamic"},
    {"cudnnAdv?*VersionCheck cudnnCnn?*VersionCheck cudnnOps?*VersionCheck", "", RELEASE(9, 0),
     "call it without Infer or Train in its name"},
    {"cudnn*AlgorithmDescriptor cudnn*AlgorithmPerformance cudnnGetAlgorithmSpaceSize "
     "cudnnSaveAlgorithm cudnnRestoreAlgorithm cudnnFindRNN*AlgorithmEx "
     "cudnnGetRNN*AlgorithmMaxCount",
     "", RELEASE(9, 0), "nothing takes its place: delete the call, or link with cuDNN 8"},

    {"", "cublas_device", RELEASE(10, 0), "kernels can no longer call cuBLAS; the host can"},
    {"", "nppi nppi_static", RELEASE(9, 0), "it was split up, and cudald adds the parts in use"},
    {"", "nppicom nppicom_static", RELEASE(11, 0), "nvJPEG has taken over its work"},
    {"nvgraph[A-Z]*", "nvgraph nvgraph_static", RELEASE(11, 0), "use cuGraph, from RAPIDS"},
    {"", "nvToolsExt", RELEASE(12, 9), "NVTX 3 needs no library: include <nvtx3/nvToolsExt.h>"},
};

const Removal *removal_of_symbol(const char *name) {
  return FIND_ROW(row, removals, text_matches(name, row->symbols));
}

const Removal *removal_of_library(const char *name) {
  return FIND_ROW(row, removals, text_matches(name, row->libraries));
}

static const LostHeader lost_headers[] = {
    {"helper_cuda.h helper_cuda_drvapi.h helper_functions.h helper_math.h helper_string.h "
     "helper_timer.h",
     "is a part of NVIDIA's samples, which no longer come with the toolkit",
     "get the repository cuda-samples, and add its folder Common with -I"},
    {"texture_fetch_functions.h surface_functions.h cuda_texture_types.h cuda_surface_types.h",
     "was removed in CUDA 13", "include <cuda_runtime.h>, and use texture or surface objects"},
    {"cudnn_*_infer.h cudnn_*_train.h", "was removed in cuDNN 9", "include <cudnn.h>"},
};

const LostHeader *removal_of_header(const char *name) {
  return FIND_ROW(row, lost_headers, text_matches(name, row->headers));
}
