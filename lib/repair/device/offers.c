#include "repair/device/offers.h"

#include "repair/device/open_libraries.h"

static Inputs libraries_of(const Plan *plan) {
  Inputs libraries = {0};
  Table seen = {0};
  FOR_EACH (source, plan->resolution->sources.list) {
    Input *library = source->input;
    if (library && !source_is_object(source) && table_add(&seen, library->name))
      vec_push(&libraries, library);
  }
  table_free(&seen);
  return libraries;
}

Modules modules_in_libraries(const Plan *plan) {
  Modules modules = {0};
  FOR_EACH (library, libraries_of(plan)) {
    if (library->kind == INPUT_OBJECT)
      vec_append(&modules, cuda_modules(library));
    if (library->kind != INPUT_ARCHIVE)
      continue;
    Symbols index = library->symbols;
    for (size_t i = 0; i < index.count; i++)
      if (text_starts(name_text(index.at[i].name), WRAPPER_PREFIX))
        vec_append(&modules, cuda_modules(archive_member(library, i)));
  }
  return FILTER(module, modules, !module->is_runtime);
}

Modules modules_outside_indexes(const Plan *plan) {
  Modules modules = {0};
  FOR_EACH (library, libraries_of(plan)) {
    vec_append(&modules, open_library_modules(plan, library));
    if (library->kind == INPUT_ARCHIVE && !family_of_input(library))
      FOR_EACH (member, archive_members(library))
        vec_append(&modules, FILTER(each, cuda_modules(member), !each->has_host_symbols));
  }
  return modules;
}
