#include "toolkit/pip.h"

#include "toolkit/family.h"

#include <ctype.h>

// From this release on, the toolkit's packages have no suffix and share one folder.
enum { FIRST_MAJOR = 11, FIRST_SHARING_MAJOR = 13 };

// clang-format off
static const PipPackage packages[] = {
  {"cudart", "nvidia-cuda-runtime", "cudart", "nvidia/cuda_runtime/lib", VERSION_OF_TOOLKIT, {11, 12, 13}, ""},
  {"cublas cublasLt nvblas", "nvidia-cublas", "cublas", "nvidia/cublas/lib", VERSION_OF_TOOLKIT, {11, 12, 13}, ""},
  {"nvrtc nvrtc-builtins", "nvidia-cuda-nvrtc", "nvrtc", "nvidia/cuda_nvrtc/lib", VERSION_OF_TOOLKIT, {11, 12, 13}, ""},
  {"cupti nvperf_*", "nvidia-cuda-cupti", "cupti", "nvidia/cuda_cupti/lib", VERSION_OF_TOOLKIT, {11, 12, 13}, ""},
  {"nvJitLink", "nvidia-nvjitlink", "nvjitlink", "nvidia/nvjitlink/lib", VERSION_OF_TOOLKIT, {11, 12, 13}, ""},
  {"nvfatbin", "nvidia-nvfatbin", "nvfatbin", "nvidia/nvfatbin/lib", VERSION_OF_TOOLKIT, {11, 12, 13}, ""},
  {"nvToolsExt nvtx3interop", "nvidia-nvtx", "nvtx", "nvidia/nvtx/lib", VERSION_OF_TOOLKIT, {0}, ""},
  {"npp*", "nvidia-npp", "npp", "nvidia/npp/lib", VERSION_OF_SONAME, {11, 12, 13}, ""},
  {"nvjpeg", "nvidia-nvjpeg", "nvjpeg", "nvidia/nvjpeg/lib", VERSION_OF_SONAME, {11, 12, 13}, ""},
  {"cufft cufftw", "nvidia-cufft", "cufft", "nvidia/cufft/lib", VERSION_OF_SONAME, {10, 11, 12}, "nvJitLink"},
  {"curand", "nvidia-curand", "curand", "nvidia/curand/lib", VERSION_OF_SONAME, {0}, ""},
  {"cusparse", "nvidia-cusparse", "cusparse", "nvidia/cusparse/lib", VERSION_OF_SONAME, {11, 12, 12}, "nvJitLink"},
  {"cusolver cusolverMg", "nvidia-cusolver", "cusolver", "nvidia/cusolver/lib", VERSION_OF_SONAME, {11, 11, 12}, "cublas cublasLt cusparse nvJitLink"},
  {"cufile cufile_rdma", "nvidia-cufile", "cufile", "nvidia/cufile/lib", VERSION_OTHER, {0}, ""},
  {"cudnn cudnn_*", "nvidia-cudnn", NULL, "nvidia/cudnn/lib", VERSION_OF_SONAME, {0}, "cublas cublasLt"},
  {"nccl", "nvidia-nccl", NULL, "nvidia/nccl/lib", VERSION_OF_SONAME, {0}, ""},
  {"cusparseLt", "nvidia-cusparselt", NULL, "nvidia/cusparselt/lib cusparselt/lib", VERSION_OTHER, {0}, ""},
  {"nvshmem_host", "nvidia-nvshmem", NULL, "nvidia/nvshmem/lib", VERSION_OF_SONAME, {0}, ""},
  {"cudss", "nvidia-cudss", NULL, "nvidia/cuNN/lib", VERSION_OTHER, {0}, "cublas cublasLt"},
  {"nvcomp", "nvidia-libnvcomp", NULL, "nvidia/libnvcomp/lib64", VERSION_OF_SONAME, {0}, ""},
  {"nvjpeg2k", "nvidia-nvjpeg2k", NULL, "nvidia/nvjpeg2k/lib nvidia/cuNN/lib", VERSION_OTHER, {0}, ""},
  {"nvtiff", "nvidia-nvtiff", NULL, "nvidia/nvtiff/lib nvidia/cuNN/lib", VERSION_OTHER, {0}, ""},
  {"cutensor cutensorMg", "cutensor", NULL, "cutensor/lib", VERSION_OF_SONAME, {0}, ""},
  {"custatevec", "custatevec", NULL, "cuquantum/lib", VERSION_OF_SONAME, {0}, ""},
  {"cutensornet", "cutensornet", NULL, "cuquantum/lib", VERSION_OF_SONAME, {0}, "cutensor"},
  {"nvinfer* nvonnxparser", "tensorrt", NULL, "tensorrt_libs", VERSION_OF_SONAME, {0}, ""},
};
// clang-format on

static const Framework frameworks[] = {
    {"torch", "torch torch_* c10 c10_* shm caffe2_*",
     "cudart cublas cublasLt cudnn cufft cufile cupti curand cusolver cusparse cusparseLt nccl "
     "nvJitLink nvrtc nvshmem_host",
     "2at* 3c10* 4c10d* 5torch* 6caffe2* 8pybind11* 3fmt* 4gloo* 9libkineto* 4onnx* 10onnx_torch* "
     "6google* St* [0-9]THP* [0-9][0-9]THP*",
     "aoti_torch_* torch_* THP* GOMP_* omp_*"},
};

static bool is_among(const char *soname, const char *patterns) {
  const char *name = library_name_of_file(library_original_name(soname));
  return name && text_matches(name, patterns);
}

const PipPackage *pip_package_of(const char *soname) {
  return FIND_ROW(row, packages, is_among(soname, row->libraries));
}

Release soname_version(const char *soname) {
  const char *suffix = strstr(soname, ".so.");
  char *rest = NULL;
  unsigned long major = suffix ? strtoul(suffix + strlen(".so."), &rest, 10) : 0;
  return (Release)RELEASE(major, rest && *rest == '.' ? strtoul(rest + 1, NULL, 10) % 100 : 0);
}

bool pip_major_suits(const char *soname, unsigned major) {
  const PipPackage *package = pip_package_of(soname);
  unsigned number = release_major(soname_version(soname));
  if (!package || !package->sonames[0] || !number || major < FIRST_MAJOR)
    return true;
  if (major - FIRST_MAJOR < COUNT_OF(package->sonames))
    return package->sonames[major - FIRST_MAJOR] == number;
  return package->numbering != VERSION_OF_TOOLKIT || number == major;
}

unsigned pip_major_of(const char *soname) {
  const PipPackage *package = pip_package_of(soname);
  if (!package || !package->sonames[0])
    return 0;
  if (package->numbering == VERSION_OF_TOOLKIT)
    return release_major(soname_version(soname));
  unsigned found = 0, count = 0;
  for (unsigned major = FIRST_MAJOR; major < FIRST_MAJOR + COUNT_OF(package->sonames); major++)
    if (pip_major_suits(soname, major)) {
      found = major;
      count++;
    }
  return count == 1 ? found : 0;
}

const PipPackage *pip_package_named(const char *name, unsigned *major) {
  const PipPackage *package =
      FIND_ROW(row, packages,
               text_starts(name, row->name) &&
                   (!name[strlen(row->name)] ||
                    text_matches(name + strlen(row->name), "-cu[0-9][0-9] -cu[0-9][0-9]-libs")));
  const char *suffix = package ? text_after(name + strlen(package->name), "-cu") : NULL;
  *major = suffix                      ? (unsigned)strtoul(suffix, NULL, 10)
           : package && package->extra ? FIRST_SHARING_MAJOR
                                       : 0;
  return package;
}

const PipPackage *pip_package_of_extra(const char *extra) {
  return FIND_ROW(row, packages, row->extra && text_equal(row->extra, extra));
}

static bool shares_folder(const PipPackage *package, unsigned major) {
  return package->extra && major >= FIRST_SHARING_MAJOR;
}

const char *pip_name(const PipPackage *package, unsigned major) {
  return shares_folder(package, major) ? package->name : format("%s-cu%u", package->name, major);
}

Strings pip_folders(const PipPackage *package, unsigned major) {
  const char *folders = shares_folder(package, major) ? "nvidia/cuNN/lib" : package->folders;
  return text_split(text_replace(folders, "NN", format("%u", major)), " ");
}

const Framework *framework_named(const char *name) {
  return FIND_ROW(row, frameworks, text_equal(row->name, name));
}

const Framework *framework_of_library(const char *soname) {
  return FIND_ROW(row, frameworks, is_among(soname, row->own));
}

// A library that has been renamed is not the one that the framework loads.
bool framework_brings(const Framework *framework, const char *soname) {
  return library_original_name(soname) == soname &&
         (is_among(soname, framework->own) || is_among(soname, framework->nvidias));
}

// Capital letters stand between _Z and the first name: for a nested name, a type's tables and so
// on.
bool framework_may_define(const Framework *framework, const char *symbol) {
  const char *name = text_after(symbol, "_Z");
  while (name && isupper((unsigned char)*name) && *name != 'S')
    name++;
  if (name && text_starts(name, "SN")) // the name of a type
    name += 2;
  return name ? text_matches(name, framework->name_spaces)
              : text_matches(symbol, framework->functions);
}
