// GNU ld follows a library to those that it needs. The driver's own may be missing, as in a
// container, or lie where the linker does not look. The toolkit's stub has the same name and needs
// nothing.
#include "base/file.h"
#include "load/system.h"
#include "repair/repairs.h"
#include "toolkit/installed.h"

// A library of the driver's that it needs and the linker will not find, or NULL.
static const char *find_lacked(const Plan *plan, Input *driver) {
  Strings folders = plan->resolution->sources.folders;
  return FIND(
      needed, input_load_dynamic(driver)->dynamic.needed,
      text_starts(needed, "libnv") &&
          !ANY(shared, plan->resolution->shared, text_equal(input_soname(shared), needed)) &&
          !(system_cached_path(needed, driver->machine) &&
            ANY(folder, folders, file_is_regular(path_join(folder, needed)))));
}

static const Library *find_stub(const Plan *plan, Input *driver) {
  const char *name = library_name_of_file(driver->path);
  const Library *stub = plan_catalog(plan) ? catalog_named(plan_catalog(plan), name, false) : NULL;
  if (!stub || !library_is_stub(library_input(stub)))
    return NULL;
  bool lacks_names = ANY(
      symbol, input_load(driver)->symbols,
      symbol_is_defined(symbol) && resolution_binding(plan->resolution, symbol->name).referrer &&
          family_of_symbol(name_text(symbol->name)) && !library_exports(stub, symbol->name));
  return lacks_names ? NULL : stub;
}

bool apply_driver_stub(Plan *plan) {
  FOR_EACH (source, plan->resolution->sources.list) {
    Input *driver = source->input;
    if (!plan->settings->add_libraries || !driver || driver->kind != INPUT_SHARED ||
        !family_comes_with_driver(family_of_input(driver)) || source->item->added)
      continue;
    const char *lacked = find_lacked(plan, driver);
    const Library *stub = lacked ? find_stub(plan, driver) : NULL;
    if (!stub || path_same(stub->path, driver->path))
      continue;
    plan_record(plan, format("take %s for %s", stub->path, source->name), lacked, driver->name,
                format("write %s for %s", text_quote(stub->path), source->name));
    plan_replace_with_library(plan, source, stub);
    return true;
  }
  return false;
}
