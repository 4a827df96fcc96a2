// A shared library, at any depth, needs one of NVIDIA's that the loader would not find. A program's
// run path does not reach the libraries that its libraries need, so the program must need them
// itself. For the driver, that also lets the linker see the stub.
#include "repair/repairs.h"

static const Library *find_library(const Plan *plan, const Loaded *missing) {
  const char *name = library_name_of_file(missing->name);
  const Library *library =
      plan_catalog(plan) ? catalog_named(plan_catalog(plan), name, false) : NULL;
  if (library && text_equal(input_soname(library_input(library)), missing->name))
    return library;
  Library spare = {name, missing->file ? missing->file->path : NULL, family_of_library(name),
                   false};
  if (family_comes_with_driver(spare.family))
    return NULL;
  if (spare.path && text_equal(input_soname(missing->file), missing->name))
    return XDUP(Library, &spare);
  library = plan_catalog(plan) ? catalog_file(plan_catalog(plan), missing->name) : NULL;
  return library && text_equal(input_soname(library_input(library)), missing->name) ? library
                                                                                    : NULL;
}

bool apply_shared_needs(Plan *plan) {
  if (plan->line.is_shared || !plan->settings->add_libraries)
    return false;
  Load load = plan_describe_load(plan);
  load.preloaded = plan->resolution->shared;
  loader_start(&load);
  FOR_EACH (loaded, load.files) {
    bool is_unwanted = plan->settings->runtime == RUNTIME_NONE && runtime_major(loaded->name);
    if (loaded->route || !loaded->family || is_unwanted)
      continue;
    const Library *library = find_library(plan, loaded);
    if (library && !plan_has_added(plan, library->path)) {
      plan_add_library(plan, library, loaded->name, loaded->needer->file);
      return true;
    }
  }
  return false;
}
