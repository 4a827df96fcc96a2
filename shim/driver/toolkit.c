// One command has one toolkit. What it compiles with is what it links with, and headers that cudald
// adds are those of the runtime that its link takes.
#include "base/file.h"
#include "driver/driver.h"
#include "input/cuda.h"
#include "plan/query.h"
#include "toolkit/headers.h"

static const char *first_with_headers(Strings folders) {
  return FIND(folder, folders, file_is_regular(path_join(folder, "cuda_runtime_api.h")));
}

// The folder of CUDA's headers that the command or its environment names, or NULL.
static const char *named_headers(const DriverLine *line) {
  Strings folders = strings_from(line->header_folders, 0);
  FOR_EACH (variable, STRINGS("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"))
    vec_append(&folders, path_list(variable));
  return first_with_headers(folders);
}

static Toolkit *toolkit_of_headers(const char *folder) {
  const char *header = folder ? path_real(path_join(folder, "cuda_runtime_api.h")) : NULL;
  return header ? toolkit_at(path_folder(path_folder(header))) : NULL;
}

static void tell_link_of_headers(void *toolkit) {
  reply_ask();
  setenv(HEADERS_VARIABLE, format("%u", toolkit_major(toolkit)), 1);
}

// Headers in the system's folders are nobody's choice, and the sources may not even use them. So
// the compile runs as given, and its link says if it would add the runtime of another toolkit.
static void watch_system_headers(void) {
  Toolkit *toolkit =
      toolkit_of_headers(first_with_headers(STRINGS("/usr/local/include", "/usr/include")));
  // The compiler may get by without TMPDIR, so that is no reason to stop it.
  if (toolkit)
    message_try(tell_link_of_headers, toolkit);
}

// The linker learns of nvcc from nvcc itself, which may be behind a wrapper.
void driver_pass_toolkit_on(const Driver *driver, bool can_add_headers) {
  if (driver->nvcc || !driver->line.sources.count)
    return;
  const char *folder = named_headers(&driver->line);
  const Toolkit *toolkit = toolkit_of_headers(folder);
  if (toolkit)
    settings_suggest("compiled-with", toolkit->root);
  if (!folder && can_add_headers)
    watch_system_headers();
}

bool driver_follow_link(Driver *driver, const Reply *reply) {
  Toolkit *toolkit = *reply->toolkit ? toolkit_at(reply->toolkit) : NULL;
  if (!toolkit)
    return false;
  unsetenv(HEADERS_VARIABLE);
  settings_set("toolkit", reply->toolkit);
  FOR_EACH (folder, headers_find(catalog_make(toolkit, (Places){0}, (Inputs){0}),
                                 STRINGS("cuda_runtime_api.h")))
    driver_add(driver, STRINGS("-isystem", folder));
  return true;
}

static const char *compiled_with(const Driver *driver) {
  if (driver->settings->compiled_with || driver->nvcc)
    return driver->settings->compiled_with ? driver->settings->compiled_with : driver->nvcc;
  const Toolkit *toolkit = toolkit_of_headers(named_headers(&driver->line));
  return toolkit ? toolkit->root : NULL;
}

static Inputs find_inputs(const DriverLine *line) {
  Strings paths = FILTER(file, line->files, !strings_contain(line->sources, file));
  FOR_EACH (name, line->libraries) {
    Strings found = {0};
    FOR_EACH (folder, line->search_folders) {
      vec_push(&found, format("%s/lib%s.so", folder, name));
      vec_push(&found, format("%s/lib%s.a", folder, name));
    }
    const char *path = FIND(each, found, file_is_regular(each));
    if (path)
      vec_push(&paths, path);
  }
  return MAP_IF(Inputs, path, paths, file_is_regular(path) && input_open(path), input_open(path));
}

Toolkit *driver_toolkit(const Driver *driver) {
  ToolkitRequirements required = {.setting = driver->settings->toolkit,
                                  .compiled_with = compiled_with(driver),
                                  .search_folders = driver->line.search_folders};
  FOR_EACH (input, find_inputs(&driver->line)) {
    if (input->kind == INPUT_SHARED)
      require_for_shared(&required, input_load_dynamic(input));
    if (family_of_input(input) == family_runtime)
      required.named_runtime = runtime_of(input);
    else if (input->kind != INPUT_SHARED && !family_of_input(input))
      FOR_EACH (object, input_parts(input))
        if (object->cuda)
          require_for_code(&required, object);
  }
  return toolkit_discover(&required).chosen;
}
