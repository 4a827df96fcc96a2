#include "toolkit/misnamed.h"

#include "base/file.h"
#include "toolkit/api/removed.h"

#include <ctype.h>

// What build systems put round a library's name, and hand to the linker if they have not found it.
typedef struct {
  const char *before, *after, *cause;
} Wrapping;

static const char is_target[] =
    "that is the name of a target in CMake, which this project does not define";
static const char is_variable[] = "CMake has looked for that library, and has not found it";
static const char is_file[] = "-l takes a library's name without lib and without its suffix";

static const Wrapping wrappings[] = {
    {"::", "", is_target},
    {"opencv_dep_", "", is_target},
    {"CUDA_", "_LIBRARY-NOTFOUND", is_variable},
    {"", "_LIBRARY-NOTFOUND", is_variable},
    {"lib", ".so", is_file},
    {"lib", ".a", is_file},
    {"lib", "", is_file},
    {"", ".so", is_file},
    {"", ".a", is_file},
};

static const char *const cmake_names[][2] = {
    {"cuda_driver", "cuda"}, {"nvml", "nvidia-ml"}, {"toolkit", "cudart"}, {"cuFile", "cufile"}};

static const char *known_name(const char *name) {
  char *lower = xstrdup(name);
  for (char *at = lower; *at; at++)
    *at = (char)tolower((unsigned char)*at);
  for (size_t i = 0; i < COUNT_OF(cmake_names); i++)
    if (text_equal(name, cmake_names[i][0]))
      return cmake_names[i][1];
  return FIND(each, STRINGS(name, lower), family_of_library(each) || removal_of_library(each));
}

static const char *unwrap(const char *name, const Wrapping *wrapping) {
  // Any namespace may stand before ::.
  const char *scope = text_equal(wrapping->before, "::") ? strstr(name, "::") : NULL;
  const char *rest = text_after(scope ? scope : name, wrapping->before);
  if (!rest || !text_ends(rest, wrapping->after))
    return NULL;
  return known_name(xstrndup(rest, strlen(rest) - strlen(wrapping->after)));
}

static const Wrapping *wrapping_of(const char *word) {
  const char *name = text_after(word, "-l");
  return name ? FIND_ROW(row, wrappings, unwrap(name, row)) : NULL;
}

const char *misnamed_library(const char *word) {
  if (!text_starts(word, "-l"))
    return family_of_file(word) ? library_name_of_file(word) : NULL;
  const Wrapping *wrapping = wrapping_of(word);
  return wrapping ? unwrap(word + strlen("-l"), wrapping) : NULL;
}

static const char *advise(const char *word, const char *name, Catalog *catalog) {
  const Wrapping *wrapping = wrapping_of(word);
  bool is_static = text_ends(word, ".a") || strstr(name, "_static");
  const Library *library = catalog ? catalog_named(catalog, name, is_static) : NULL;
  if (catalog && !library)
    library = catalog_named(catalog, name, !is_static);
  if (!library && removal_of_library(name))
    return format("take it off the line: %s", removal_of_library(name)->advice);
  if (!library)
    return family_install_advice(family_of_library(name), is_static);
  if (!wrapping)
    return format("write %s in its place, or configure the build again", text_quote(library->path));
  if (wrapping->cause == is_file)
    return format("write -l%s", name);
  return format("write -l%s in its place; in CMake, call find_package(CUDAToolkit) first, and "
                "configure again",
                name);
}

Message *misnamed_describe(const char *word, Catalog *catalog) {
  const char *name = misnamed_library(word);
  const Wrapping *wrapping = wrapping_of(word);
  Message *message =
      message_add(NULL, ERROR, "%s stands for NVIDIA's lib%s, and leads to no file", word, name);
  message_line(message, "%s",
               wrapping ? wrapping->cause
                        : "the build was set up for a toolkit that is not on this machine");
  if (catalog && !wrapping)
    message_line(message, "the toolkit here is %s", toolkit_title(catalog->toolkit));
  message_line(message, "fix: %s", advise(word, name ? name : "", catalog));
  return message;
}
