// Adds the toolkit's libraries for the names that need them.
#include "repair/repairs.h"

// cuFFT's callbacks are device code, which only the static library can call. The shared one has
// these names too, and they return an error.
static bool needs_static_cufft(const Plan *plan, const Family *family) {
  Binding binding = resolution_binding(plan->resolution, name_of("cufftXtSetCallback"));
  return family == family_of_library("cufft") && binding.referrer && plan->device.modules.count;
}

static const Library *find_exporter(const Plan *plan, const Family *family, Name name) {
  const Input *referrer = resolution_binding(plan->resolution, name).referrer;
  bool is_static = plan_is_static(plan);
  if (family == family_runtime)
    is_static = runtime_should_be_static(plan);
  else if (!family_comes_with_driver(family))
    is_static |=
        (referrer->archive && family_of_input(referrer)) || needs_static_cufft(plan, family);
  const Library *library = catalog_exporter(plan_catalog(plan), family, name, is_static);
  if (library || plan_is_static(plan))
    return library;
  return catalog_exporter(plan_catalog(plan), family, name, !is_static);
}

// NVIDIA's static libraries need helpers, such as LAPACK and METIS, whose names have no prefix.
static const Library *find_helper(const Plan *plan, const Input *referrer, Name name) {
  const Family *family = referrer->archive ? family_of_input(referrer) : NULL;
  if (!family || family == family_runtime || family == family_device_runtime || !plan_catalog(plan))
    return NULL;
  const Family *helpers[] = {family, family_os_layer, family_of_library("nvptxcompiler_static")};
  const Library *library = NULL;
  for (size_t i = 0; i < COUNT_OF(helpers) && !library; i++)
    library = catalog_exporter(plan_catalog(plan), helpers[i], name, true);
  return library;
}

static const Library *find_library(Plan *plan, Name name) {
  const char *text = name_text(name);
  const Input *referrer = resolution_binding(plan->resolution, name).referrer;
  if (!family_of_symbol(text))
    return find_helper(plan, referrer, name);
  const Family *family = plan_lacks(plan, name) ? plan_family_of(plan, name) : NULL;
  if (!family || !plan_require_toolkit(plan, format("%s needs %s", referrer->name, text)))
    return NULL;
  return find_exporter(plan, family, name);
}

// A name from the user's own code makes a better reason than one that a compiler or cudald added.
static Name best_cause(const Plan *plan, const Library *library, Name first) {
  FOR_EACH (name, plan->resolution->undefined)
    if (name_text(name)[0] != '_' && family_of_symbol(name_text(name)) == library->family &&
        library_exports(library, name))
      return name;
  return first;
}

// Under --gc-sections or LTO, the linker accepts an undefined name in code that it drops, so only
// the real linker can judge such a name. A registration call is the exception: it is made from a
// constructor, which is always kept.
static bool reaches_output(const Plan *plan, Name name) {
  if (vec_contains(plan->facts->left_undefined, name))
    return true;
  // An unknown linker may not mind a library that stands too early.
  if (plan->facts->flavor == LINKER_UNKNOWN && resolution_provider(plan->resolution, name))
    return false;
  const Input *referrer = resolution_binding(plan->resolution, name).referrer;
  return text_starts(name_text(name), "__cudaRegister") || referrer->kind == INPUT_SHARED ||
         (referrer->path && !plan->line.collects_garbage && !referrer->is_lto);
}

static bool is_lacking_cuda_name(const Plan *plan, Name name) {
  const char *text = name_text(name);
  if (!family_of_symbol(text) || !reaches_output(plan, name) || !plan_lacks(plan, name))
    return false;
  const Source *provider = resolution_provider(plan->resolution, name);
  if (provider && family_of_input(provider->input) && plan->settings->runtime != RUNTIME_NONE)
    return true;
  const Family *family = plan_family_of(plan, name);
  if (!family || provider)
    return family;
  if (!plan->settings->add_libraries ||
      (plan->resolution->sources.has_unread && !plan->facts->left_undefined.count))
    return false;
  Catalog *catalog = text_starts(text, "__cudaRegister") ? NULL : plan_catalog(plan);
  return !catalog || catalog_exports(catalog, family, name);
}

// A clash with an object's definition is left to the linker, which names both.
static bool refuse_taken_name(Plan *plan, const Library *library) {
  bool is_static_runtime = library->is_static && library->family == family_runtime;
  const Symbol *part = is_static_runtime ? runtime_users_part(plan) : NULL;
  const Input *definer = part ? resolution_binding(plan->resolution, part->name).definer : NULL;
  if (!definer || definer->kind != INPUT_SHARED)
    return false;
  Message *message = plan_refuse(plan, "the static runtime would take %s away from %s",
                                 name_text(part->name), definer->name);
  message_line(message, "the runtime is %s", library->path);
  message_line(message, "fix: link with the shared runtime, as --cudald-runtime=shared does where "
                        "the toolkit has libcudart.so");
  return true;
}

bool detect_libraries(const Plan *plan) {
  return ANY(name, plan->resolution->undefined, is_lacking_cuda_name(plan, name));
}

bool apply_libraries(Plan *plan) {
  FOR_EACH (name, plan->resolution->undefined) {
    if (!plan->settings->add_libraries || messages_have_error(plan->messages))
      break;
    const Library *library = find_library(plan, name);
    if (library && !plan_takes_library(plan, library) && !refuse_taken_name(plan, library)) {
      Name cause = best_cause(plan, library, name);
      plan_add_library(plan, library, name_text(cause),
                       resolution_binding(plan->resolution, cause).referrer);
      return true;
    }
  }
  return false;
}
