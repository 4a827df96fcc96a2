// The numbers and the functions come from the libraries' headers. The runtime has no row: kernels
// are registered with it as a program starts, by functions that return nothing.
#include "toolkit/api/statuses.h"

static const Statuses all[] = {
    {"cuda", 100, 500, ""},                   // NO_DEVICE, NOT_FOUND
    {"nvidia-ml", 12, 13, "nvmlErrorString"}, // LIBRARY_NOT_FOUND, FUNCTION_NOT_FOUND
    {"cublas", 1, 15,
     "cublasGetStatus* cublasGetCudartVersion cublasXerbla"}, // NOT_INITIALIZED, NOT_SUPPORTED
    {"cublasLt", 1, 15, "cublasLtGetStatus* cublasLtGet*Version cublasLtDisableCpu*"},
    {"cusolver", 1, 9, ""},
    {"cusparse", 1, 10, "cusparseGetError* cusparseGetMat*"},
    {"cusparseLt", 1, 10, "cusparseLtGetError*"},
    {"nvjpeg", 1, 9, ""},
    {"curand", 203, 203, ""},                 // INITIALIZATION_FAILED
    {"cufft", 7, 16, ""},                     // SETUP_FAILED, NOT_SUPPORTED
    {"nvrtc", 11, 11, "nvrtcGetErrorString"}, // INTERNAL_ERROR
    {"nvJitLink", 6, 6, ""},                  // INTERNAL
    {"cupti", 15, 27, ""},                    // NOT_INITIALIZED, NOT_SUPPORTED
    {"nccl", 2, 5,
     "ncclGetErrorString ncclGetLastError ncclResetDebugInit"},     // SystemError, InvalidUsage
    {"cudnn", 1001, 3000, "cudnnGet*Version cudnnGet*ErrorString"}, // as cuDNN 9 numbers them
};

const Statuses *statuses_of(const char *library) {
  return library ? FIND_ROW(row, all, text_equal(row->library, library)) : NULL;
}

Strings libraries_with_statuses(void) {
  Strings names = {0};
  for (size_t i = 0; i < COUNT_OF(all); i++)
    vec_push(&names, all[i].library);
  return names;
}
