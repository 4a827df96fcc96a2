// A shared input needs one of NVIDIA's libraries that the loader would not find. A program's run
// path does not reach the libraries that its libraries need, so the program must need them itself.
// For the driver, that also lets the linker see the stub.
#include "repair/repairs.h"

static bool is_linked(const Plan *plan, const char *soname) {
  return ANY(shared, plan->resolution->shared, text_equal(input_soname(shared), soname));
}

bool repair_shared_needs(Plan *plan) {
  if (plan->line.is_shared || !plan->settings->add_libraries)
    return false;
  FOR_EACH (shared, plan->resolution->shared) {
    FOR_EACH (needed, shared->needed) {
      bool is_unwanted = plan->settings->runtime == RUNTIME_NONE && runtime_major(needed);
      if (!family_of_file(needed) || is_unwanted || is_linked(plan, needed) ||
          loader_find(shared, needed) || !plan_catalog(plan))
        continue;
      const Library *library =
          catalog_named(plan_catalog(plan), library_name_of_file(needed), false);
      const char *soname = library ? library_input(library)->soname : NULL;
      if (soname && text_equal(soname, needed)) {
        plan_add_library(plan, library, needed, shared);
        return true;
      }
    }
  }
  return false;
}
