#include "toolkit/headers.h"

#include "base/file.h"

// In every layout, the headers lie beside the folder of the libraries. From CUDA 13 on, Thrust, CUB
// and libcu++ have a folder of their own among them, and NVTX has only its own.
static void add_beside(Strings *folders, const char *libraries) {
  paths_add_folders(folders, path_folder(libraries), "include include/cccl include/nvtx3");
}

static bool has_runtime(const char *libraries) {
  return file_is_regular(path_join(path_folder(libraries), "include/cuda_runtime_api.h"));
}

// A system or an environment has one such folder for the headers of all its packages.
static bool is_common(const char *folder) {
  const char *prefix = path_real(path_folder(folder)), *environment = environment_prefix_of(prefix);
  return text_matches(prefix, "/ /usr /usr/local") ||
         (environment && path_same(prefix, environment));
}

static bool is_nvidias(const char *folder, const char *header) {
  const char *stem = xstrndup(header, strcspn(header, "._"));
  return file_is_regular(path_join(folder, header)) &&
         (!is_common(folder) || family_of_library(stem));
}

// A separate library's own headers come before any that the toolkit has for it, but no other
// runtime's come before the toolkit's.
Strings headers_find(Catalog *catalog, Strings wanted) {
  Strings folders = {0}, later = strings_from(catalog->toolkit->library_folders, 0);
  for (const Family *family = families; family < families + family_count; family++) {
    Libraries libraries = catalog_libraries(catalog, family);
    const char *folder = libraries.count ? path_folder(libraries.at[0].path) : NULL;
    if (!folder || family_comes_with_driver(family) ||
        paths_contain(catalog->places.system, folder))
      continue;
    if (family_is_apart(family) && !has_runtime(folder))
      add_beside(&folders, folder);
    else
      vec_push(&later, folder);
  }
  FOR_EACH (folder, later)
    add_beside(&folders, folder);
  // CUDA 12's wheels have some headers in packages without a library.
  const char *wheels = path_folder(catalog->toolkit->root);
  if (text_matches(catalog->toolkit->root, "*/nvidia/cuda_runtime"))
    paths_add_folders(&folders, wheels, "cuda_*/include nvtx/include nvtx/include/nvtx3");
  bool has_one = ANY(header, wanted, ANY(folder, folders, is_nvidias(folder, header)));
  return has_one ? folders : (Strings){0};
}
