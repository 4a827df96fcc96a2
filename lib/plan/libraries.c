// Adds the toolkit's libraries for the names that need them.
#include "base/file.h"
#include "plan/steps.h"

// cublas and cublas_static are one library in two forms.
static bool is_form_of(const char *path, const Library *library) {
  const char *name = path ? library_name_of_file(path) : NULL;
  size_t length = strlen(library->name);
  const char *suffix = strstr(library->name, "_static");
  length -= suffix ? strlen(suffix) : 0;
  return name && strncmp(name, library->name, length) == 0 &&
         (!name[length] || text_starts(name + length, "_static"));
}

static bool is_on_line(const Plan *plan, const Library *library) {
  return ANY(source, plan->resolution->sources.list,
             source->input && source->input->kind != INPUT_OBJECT &&
                 is_form_of(source->input->path, library));
}

// cuFFT's callbacks are device code, which only the static library can call. The shared one has
// these names too, and they return an error.
static bool needs_static_cufft(const Plan *plan, const Family *family) {
  Binding binding = resolution_binding(plan->resolution, name_of("cufftXtSetCallback"));
  return family == family_of_library("cufft") && binding.referrer && plan->modules.count;
}

static const Library *find_exporter(Plan *plan, const Family *family, Name name) {
  const Input *referrer = resolution_binding(plan->resolution, name).referrer;
  bool is_static = plan_is_static(plan);
  if (family == family_runtime)
    is_static = runtime_should_be_static(plan);
  else if (family->kind != FAMILY_DRIVER)
    is_static |=
        (referrer->archive && family_of_input(referrer)) || needs_static_cufft(plan, family);
  const Library *library = catalog_exporter(plan->catalog, family, name, is_static);
  if (library || plan_is_static(plan))
    return library;
  return catalog_exporter(plan->catalog, family, name, !is_static);
}

// NVIDIA's static libraries need helpers, such as LAPACK and METIS, whose names have no prefix.
static const Library *find_helper(Plan *plan, const Input *referrer, Name name) {
  const Family *family = referrer->archive ? family_of_input(referrer) : NULL;
  if (!family || family == family_runtime || family == family_device_runtime ||
      !plan_find_catalog(plan))
    return NULL;
  const Family *helpers[] = {family, family_os_layer, family_of_library("nvptxcompiler_static")};
  const Library *library = NULL;
  for (size_t i = 0; i < COUNT_OF(helpers) && !library; i++)
    library = catalog_exporter(plan->catalog, helpers[i], name, true);
  return library;
}

static const Library *find_library(Plan *plan, Name name) {
  const char *text = name_text(name);
  const Input *referrer = resolution_binding(plan->resolution, name).referrer;
  if (!family_of_symbol(text))
    return find_helper(plan, referrer, name);
  const Family *family = plan_lacks(plan, name) ? plan_family_of(plan, name) : NULL;
  if (!family)
    return NULL;
  if (!plan->has_vetted_toolkit && !plan_catalog(plan, format("%s needs %s", referrer->name, text)))
    return NULL;
  return find_exporter(plan, family, name);
}

// A name from the user's own code makes a better reason than one that a compiler or cudald added.
static Name best_cause(const Plan *plan, const Library *library, Name first) {
  FOR_EACH (name, plan->resolution->undefined)
    if (name_text(name)[0] != '_' && family_of_symbol(name_text(name)) == library->family &&
        symbols_define(library_input(library)->symbols, name))
      return name;
  return first;
}

bool repair_libraries(Plan *plan) {
  FOR_EACH (name, plan->resolution->undefined) {
    if (!plan->settings->add_libraries || messages_have_error(plan->messages))
      break;
    const Library *library = find_library(plan, name);
    if (library && !is_on_line(plan, library)) {
      Name cause = best_cause(plan, library, name);
      plan_add_library(plan, library, name_text(cause),
                       resolution_binding(plan->resolution, cause).referrer);
      return true;
    }
  }
  return false;
}

static bool is_linked(const Plan *plan, const char *soname) {
  return ANY(shared, plan->resolution->shared, text_equal(input_soname(shared), soname));
}

// A program's run path does not reach the libraries that its libraries need, so the program must
// need them itself. For the driver, that also lets the linker see the stub.
bool repair_shared_needs(Plan *plan) {
  if (plan->line.is_shared || !plan->settings->add_libraries)
    return false;
  FOR_EACH (shared, plan->resolution->shared) {
    FOR_EACH (needed, shared->needed) {
      bool is_unwanted = plan->settings->runtime == RUNTIME_NONE && runtime_major(needed);
      if (!family_of_file(needed) || is_unwanted || is_linked(plan, needed) ||
          loader_find(shared, needed) || !plan_find_catalog(plan))
        continue;
      const Library *library = catalog_named(plan->catalog, library_name_of_file(needed), false);
      const char *soname = library ? library_input(library)->soname : NULL;
      if (soname && text_equal(soname, needed)) {
        plan_add_library(plan, library, needed, shared);
        return true;
      }
    }
  }
  return false;
}
