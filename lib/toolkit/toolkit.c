// The layouts:
//
//   NVIDIA's installer  bin, targets/CPU-linux/lib, lib64, extras/CUPTI/lib64
//   conda               bin, targets/CPU-linux/lib, and links to the same files in lib
//   pip                 nvidia/cu13/{bin,lib} or nvidia/NAME/{bin,lib}, versioned names only
//   Debian and Ubuntu   /usr/bin, /usr/lib/MULTIARCH, /usr/lib/nvidia-cuda-toolkit
//   HPC SDK             cuda/VERSION, with math_libs/VERSION and comm_libs/VERSION beside it
#include "toolkit/toolkit.h"

#include "base/file.h"
#include "base/process.h"
#include "base/table.h"
#include "format/gpu/serve.h"
#include "input/input.h"
#include "target/cpu.h"

enum { DEEPEST_INSIDE = 3 };

static const char *find_first(Strings folders, const char *pattern) {
  FOR_EACH (folder, folders)
    FOR_EACH (path, path_glob(folder, pattern))
      if (file_is_regular(path))
        return path;
  return NULL;
}

static Strings own_library_folders(const char *root, const Cpu *target) {
  Strings folders = {0};
  paths_add_folders(&folders, root,
                    format("%s lib/%s lib64 lib", target->toolkit_folders, target->multiarch));
  if (text_equal(path_name(root), "nvidia"))
    paths_add_folders(&folders, root, "cuda_runtime/lib cu[0-9]*/lib");
  // A toolkit for another CPU is found, so that it can be refused by name.
  if (!find_first(folders, "libcudart[._]*"))
    paths_add_folders(&folders, root, "targets/*/lib");
  return folders;
}

// nvlink loads it, so in a cross link it is not for the CPU of the other libraries.
static const char *find_nvvm(const char *root, Strings libraries) {
  if (cpu == native_cpu)
    return find_first(libraries, "libnvvm.so*");
  Strings folders = own_library_folders(root, native_cpu);
  vec_append(&folders, libraries);
  FOR_EACH (folder, folders) {
    const char *path = find_first(STRINGS(folder), "libnvvm.so*");
    if (path && file_machine(path) == native_cpu->machine)
      return path;
  }
  return NULL;
}

static Toolkit *read_layout(const char *root) {
  Strings libraries = own_library_folders(root, cpu), programs = {0};
  const char *runtime = find_first(libraries, "libcudart.so*");
  if (!runtime && !(runtime = find_first(libraries, "libcudart_static.a")))
    return NULL;

  // In a folder of wheels, the runtime's own wheel is the root and the others lie beside it.
  if (text_equal(path_name(root), "nvidia"))
    root = path_folder(path_folder(runtime));
  const char *parent = path_folder(root);
  paths_add_folders(&programs, root, "bin lib/nvidia-cuda-toolkit/bin");
  paths_add_folders(&libraries, root, "extras/CUPTI/lib64 nvvm/lib64");
  if (text_equal(path_name(parent), "nvidia")) {
    bool is_joint = text_matches(path_name(root), "cu[0-9]*");
    paths_add_folders(&libraries, parent,
                      is_joint ? "cudnn/lib nccl/lib cusparselt/lib nvshmem/lib" : "*[!0-9]/lib");
    paths_add_folders(&programs, parent, is_joint ? "" : "cuda_nvcc/bin");
    paths_add_folders(&libraries, parent, is_joint ? "" : "cuda_nvcc/nvvm/lib64");
  }
  const char *real = path_real(root), *sdk = path_folder(path_folder(real));
  paths_add_folders(&libraries, path_join(path_join(sdk, "math_libs"), path_name(real)), "lib64");
  paths_add_folders(&libraries, path_join(path_join(sdk, "comm_libs"), path_name(real)),
                    "nccl/lib nvshmem/lib");

  Toolkit *toolkit = XCNEW(Toolkit);
  *toolkit = (Toolkit){
      .root = root,
      .library_folders = libraries,
      .runtime = runtime,
      .nvcc = find_first(programs, "nvcc"),
      .nvlink = find_first(programs, "nvlink"),
      .fatbinary = find_first(programs, "fatbinary"),
      .nvvm = find_nvvm(root, libraries),
  };
  FOR_EACH (folder, libraries)
    paths_add_folders(&toolkit->stub_folders, folder, "stubs");
  Strings bitcode = {0};
  paths_add_folders(&bitcode, root, "nvvm/libdevice lib/nvidia-cuda-toolkit/libdevice");
  toolkit->libdevice = bitcode.count ? bitcode.at[0] : NULL;
  return toolkit;
}

static Toolkit *read_layout_once(const char *root) {
  static Table by_root;
  if (!table_get(&by_root, root))
    table_set(&by_root, root, read_layout(root));
  return table_get(&by_root, root);
}

Toolkit *toolkit_at(const char *folder) {
  if (!file_is_folder(folder))
    return NULL;
  folder = path_plain(folder);
  // Only the folders that layouts have are climbed out of: an empty /usr/local/cuda does not
  // stand for a toolkit in /usr.
  for (int level = 0; level <= DEEPEST_INSIDE; level++, folder = path_folder(folder)) {
    if (text_equal(path_name(path_folder(folder)), "targets"))
      folder = path_folder(path_folder(folder));
    Toolkit *toolkit = text_equal(path_name(folder), "lib") ? NULL : read_layout_once(folder);
    if (toolkit || !(text_matches(path_name(folder), "bin lib lib64 stubs nvidia-cuda-toolkit "
                                                     "cuda_nvcc *-linux-gnu")))
      return toolkit;
  }
  return NULL;
}

// The runtime's file is libcudart.so.12.9.79 or, in a wheel, libcudart.so.12.
static Release release_of_runtime(const char *path) {
  const char *version = text_after(path_name(path_real(path)), "libcudart.so.");
  Strings numbers = text_split(version, ".");
  unsigned long minor = numbers.count > 1 ? strtoul(numbers.at[1], NULL, 10) : 0;
  return numbers.count ? (Release)RELEASE(strtoul(numbers.at[0], NULL, 10), minor) : 0;
}

Release toolkit_release(Toolkit *toolkit) {
  if (toolkit->knows_release)
    return toolkit->release;
  toolkit->knows_release = true;
  const char *version = toolkit->nvlink ? process_ask(STRINGS(toolkit->nvlink, "--version")) : NULL;
  toolkit->nvlink_version = version ? version : "";
  toolkit->release = release_find(bytes_of_string(toolkit->nvlink_version));
  if (!toolkit->release)
    toolkit->release = release_of_runtime(toolkit->runtime);
  return toolkit->release;
}

Release toolkit_release_for(Toolkit *toolkit, Arch target) {
  return arch_depends_on_release(target) ? toolkit_release(toolkit) : 0;
}

unsigned toolkit_major(Toolkit *toolkit) {
  Release release = release_of_runtime(toolkit->runtime);
  return release_major(release ? release : toolkit_release(toolkit));
}

uint16_t toolkit_machine(const Toolkit *toolkit) {
  uint16_t machine = file_machine(toolkit->runtime);
  return machine ? machine : cpu->machine;
}

Arch toolkit_oldest_arch(Toolkit *toolkit) {
  unsigned major = toolkit_major(toolkit);
  return (Arch){.number = major >= 13 ? 75 : major == 11 ? 35 : 50};
}

// CUDA 13 knows sm_101 only by its new name.
bool toolkit_links_for(Toolkit *toolkit, Arch target) {
  bool is_renamed = !arch_equal(arch_as_linked(target, ANY_LATER_RELEASE), target);
  return target.number >= toolkit_oldest_arch(toolkit).number &&
         !(is_renamed && toolkit_major(toolkit) >= 13);
}

const char *toolkit_title(Toolkit *toolkit) {
  return format("CUDA %s at %s", release_name(toolkit_release(toolkit)), toolkit->root);
}

bool folder_is_stubs(const char *folder) {
  return text_matches(folder, "*/stubs */stubs/ stubs") ||
         text_equal(path_name(path_real(folder)), "stubs");
}

bool folder_is_toolkits(const char *folder) {
  return path_glob(folder, "libcudart[._]*").count || folder_is_stubs(folder);
}

// nvcc finds its toolkit by the file nvcc.profile, beside the path that it was called by.
Message *nvcc_check_place(const char *nvcc) {
  const char *home = path_folder(path_real(nvcc));
  if (file_is_regular(path_join(path_folder(nvcc), "nvcc.profile")) ||
      !file_is_regular(path_join(home, "nvcc.profile")))
    return NULL;
  Message *message = warning_add(NULL, WARN_SETUP, "%s is a link from outside its toolkit", nvcc);
  message_line(message, "called by that path, nvcc does not find its own headers and tools");
  message_line(message, "fix: put %s first on PATH", text_quote(home));
  return message;
}
