#include "toolkit/family.h"

#include "base/file.h"

#include <limits.h>

enum { RUNTIME, DEVICE_RUNTIME, OS_LAYER };

// Where the name spaces of two rows overlap, as cu[A-Z]* and cuFile[A-Z]* do, the narrower has the
// name. nvblas and cufftw export the names of BLAS and FFTW, which are not NVIDIA's, so they have
// no name space and are never added.
const Family families[] = {
    [RUNTIME] = {"the CUDA runtime", "cuda[A-Z]* __cuda[A-Z]*", "cudart cudart_static",
                 "cuda-cudart-dev", FAMILY_TOOLKIT},
    [DEVICE_RUNTIME] = {"the device runtime", "", "cudadevrt", "cuda-cudart-static",
                        FAMILY_TOOLKIT},
    [OS_LAYER] = {"culibos", "culibos[A-Z]*", "culibos", "cuda-culibos-static", FAMILY_TOOLKIT},
    {"cuFile", "cuFile[A-Z]*", "cufile cufile_static cufile_rdma*", "libcufile-dev",
     FAMILY_BUNDLED},
    {"the driver API", "cu[A-Z]*", "cuda", "cuda-driver-dev", FAMILY_DRIVER},
    {"NVML", "nvml[A-Z]*", "nvidia-ml", "cuda-nvml-dev", FAMILY_DRIVER},
    {"NVDEC", "cuvid[A-Z]*", "nvcuvid", NULL, FAMILY_DRIVER},
    {"NVENC", "NvEncodeAPI*", "nvidia-encode", NULL, FAMILY_DRIVER},
    {"the optical flow API", "NvOF[A-Z]*", "nvidia-opticalflow", NULL, FAMILY_DRIVER},
    {"cuBLASMp", "cublasMp[A-Z]*", "cublasmp", "libcublasmp-dev", FAMILY_SEPARATE},
    {"cuBLAS", "cublas[A-Z]*", "cublas cublas_static cublasLt cublasLt_static", "libcublas-dev",
     FAMILY_TOOLKIT},
    {"NVBLAS", "", "nvblas", "libcublas-dev", FAMILY_TOOLKIT},
    {"cuSPARSELt", "cusparseLt[A-Z]*", "cusparseLt cusparseLt_static", "cusparselt",
     FAMILY_SEPARATE},
    {"cuSPARSE", "cusparse[A-Z]*", "cusparse cusparse_static", "libcusparse-dev", FAMILY_TOOLKIT},
    {"cuFFT", "cufft[A-Z]*", "cufft cufft_static cufft_static_nocallback", "libcufft-dev",
     FAMILY_TOOLKIT},
    {"cuFFTW", "", "cufftw cufftw_static", "libcufft-dev", FAMILY_TOOLKIT},
    {"cuRAND", "curand[A-Z]*", "curand curand_static", "libcurand-dev", FAMILY_TOOLKIT},
    {"cuSOLVERMp", "cusolverMp[A-Z]*", "cusolverMp", "libcusolvermp-dev", FAMILY_SEPARATE},
    {"cuSOLVER", "cusolver[A-Z]*",
     "cusolver cusolverMg cusolver*_static lapack_static metis_static", "libcusolver-dev",
     FAMILY_TOOLKIT},
    {"NPP", "npp[A-Z]* npp[is][A-Z]*", "npp[cs] npp[cs]_static nppi?*", "libnpp-dev",
     FAMILY_TOOLKIT},
    {"NVRTC", "nvrtc[A-Z]*", "nvrtc nvrtc_static nvrtc-builtins nvrtc-builtins_static",
     "cuda-nvrtc-dev", FAMILY_TOOLKIT},
    {"nvJitLink", "nvJitLink[A-Z]* __nvJitLink*", "nvJitLink nvJitLink_static", "libnvjitlink-dev",
     FAMILY_TOOLKIT},
    {"nvFatbin", "nvFatbin[A-Z]*", "nvfatbin nvfatbin_static", "libnvfatbin-dev", FAMILY_TOOLKIT},
    {"the PTX compiler library", "nvPTXCompiler[A-Z]*", "nvptxcompiler_static", "cuda-nvcc-impl",
     FAMILY_TOOLKIT},
    {"NVVM", "nvvm[A-Z]*", "nvvm", "cuda-nvvm-impl", FAMILY_TOOLKIT},
    {"nvJPEG", "nvjpeg[A-Z]*", "nvjpeg nvjpeg_static", "libnvjpeg-dev", FAMILY_TOOLKIT},
    {"CUPTI", "cupti[A-Z]*", "cupti cupti_static", "cuda-cupti-dev", FAMILY_TOOLKIT},
    {"the Perfworks API", "NVPW_* NVPA_*", "nvperf_host nvperf_host_static nvperf_target",
     "cuda-cupti-dev", FAMILY_TOOLKIT},
    {"NVTX", "nvtx[A-Z]*", "nvToolsExt nvtx3interop", "cuda-nvtx", FAMILY_TOOLKIT},
    {"cu++filt", "__cu_demangle", "cufilt", "cuda-cuxxfilt", FAMILY_TOOLKIT},
    {"cuDNN", "cudnn[A-Z]*", "cudnn cudnn_static cudnn_[acegho]??*", "libcudnn-dev",
     FAMILY_SEPARATE},
    {"TensorRT",
     "createInfer[A-Z]*_INTERNAL getInferLib[A-Z]* initLibNvInferPlugins "
     "createNvOnnxParser*_INTERNAL",
     "nvinfer nvinfer_static nvinfer_plugin* nvonnxparser*", NULL, FAMILY_SEPARATE},
    {"NCCL", "nccl[A-Z]*", "nccl nccl_static", "nccl", FAMILY_SEPARATE},
    {"cuTENSOR", "cutensor[A-Z]*", "cutensor cutensor_static cutensorMg*", "cutensor",
     FAMILY_SEPARATE},
    {"cuDSS", "cudss[A-Z]*", "cudss cudss_static", "libcudss-dev", FAMILY_SEPARATE},
    {"nvCOMP", "nvcomp[A-Z]*", "nvcomp nvcomp_static", "libnvcomp-dev", FAMILY_SEPARATE},
    {"nvJPEG2000", "nvjpeg2k[A-Z]*", "nvjpeg2k nvjpeg2k_static", "libnvjpeg2k-dev",
     FAMILY_SEPARATE},
    {"nvTIFF", "nvtiff[A-Z]*", "nvtiff nvtiff_static", "libnvtiff-dev", FAMILY_SEPARATE},
    {"cuStateVec", "custatevec[A-Z]*", "custatevec custatevec_static", "custatevec",
     FAMILY_SEPARATE},
    {"cuTensorNet", "cutensornet[A-Z]*", "cutensornet cutensornet_static", "cutensornet",
     FAMILY_SEPARATE},
    {"NVSHMEM", "nvshmem_* nvshmem[ix]_* nvshmemid_* _Z[0-9][0-9]nvshmem*",
     "nvshmem_host nvshmem_device", "libnvshmem-dev", FAMILY_SEPARATE},
    {"NVSHMEM as one archive", "", "nvshmem", "libnvshmem-static", FAMILY_SEPARATE},
};

const size_t family_count = COUNT_OF(families);
const Family *const family_runtime = &families[RUNTIME];
const Family *const family_device_runtime = &families[DEVICE_RUNTIME];
const Family *const family_os_layer = &families[OS_LAYER];

// One of a family's patterns for symbols.
typedef struct {
  const Family *family;
  const char *pattern;
  size_t fixed; // how many plain characters it starts with
} NameSpace;

typedef VEC(NameSpace) NameSpaces;

static int narrowest_first(const void *a, const void *b) {
  const NameSpace *first = a, *second = b;
  return (first->fixed < second->fixed) - (first->fixed > second->fixed);
}

// Every undefined name of every link is looked up, so the patterns are sorted by first letter.
static NameSpaces spaces_that_start_with(char letter) {
  static NameSpaces by_letter[UCHAR_MAX + 1];
  static bool is_made;
  if (!is_made) {
    for (const Family *family = families; family < families + family_count; family++)
      FOR_EACH (pattern, text_split(family->symbols, " "))
        vec_push(&by_letter[(unsigned char)*pattern],
                 (NameSpace){family, pattern, strcspn(pattern, "[*?")});
    for (size_t i = 0; i < COUNT_OF(by_letter); i++)
      vec_sort(by_letter[i], narrowest_first);
    is_made = true;
  }
  return by_letter[(unsigned char)letter];
}

const Family *family_of_symbol(const char *name) {
  FOR_EACH (space, spaces_that_start_with(*name))
    if (strncmp(name, space->pattern, space->fixed) == 0 && text_matches(name, space->pattern))
      return space->family;
  return NULL;
}

const Family *family_of_library(const char *name) {
  return name ? FIND_ROW(row, families, text_matches(name, row->libraries)) : NULL;
}

const Family *family_of_file(const char *path) {
  return path ? family_of_library(library_name_of_file(path)) : NULL;
}

// auditwheel puts a hash into the name of a library that it copies, and PyTorch's scripts do too.
const char *library_original_name(const char *name) {
  enum { HASH_LENGTH = 8 };
  const char *end = strstr(name, ".so");
  if (!end || end - name <= HASH_LENGTH + 1)
    return name;
  const char *hash = end - HASH_LENGTH;
  bool is_renamed = strchr("-.", hash[-1]) && strspn(hash, "0123456789abcdef") == HASH_LENGTH;
  return is_renamed ? format("%.*s%s", (int)(hash - 1 - name), name, end) : name;
}

const char *library_name_of_file(const char *path) {
  const char *name = text_after(path_name(path), "lib");
  size_t length = name ? strcspn(name, ".") : 0;
  return length && text_matches(name + length, ".a .so .so.[0-9]*") ? xstrndup(name, length) : NULL;
}

const Family *family_of_loaded(const char *path) {
  return family_of_file(library_original_name(path_name(path)));
}

const char *family_install_advice(const Family *family, bool is_static) {
  bool is_drivers = family_comes_with_driver(family);
  if (!family->package)
    return format("install %s%s, or name its folder with -L",
                  is_drivers ? "the GPU driver's library for " : "", family->title);
  const char *package =
      is_static && !is_drivers ? text_replace(family->package, "-dev", "-static") : family->package;
  return format("install %s (the conda-forge package is %s), or name its folder with -L",
                family->title, package);
}

const char *library_name_of_option(const char *option) {
  const char *file = text_after(option, "-l:");
  return file ? library_name_of_file(file) : text_after(option, "-l");
}

unsigned runtime_major(const char *soname) {
  const char *version = soname ? text_after(soname, "libcudart.so.") : NULL;
  return version ? (unsigned)strtoul(version, NULL, 10) : 0;
}
