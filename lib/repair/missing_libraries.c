// A -l for one of NVIDIA's libraries that the linker will not find, or will find in a system folder
// when the toolkit or the active environment has its own.
#include "base/file.h"
#include "repair/repairs.h"
#include "target/cpu.h"
#include "toolkit/api/removed.h"
#include "toolkit/discover.h"

static const Library *find_in_toolkit(Catalog *catalog, const char *name, bool is_static) {
  const Library *library = is_static ? NULL : catalog_named(catalog, name, false);
  library = library ? library : catalog_named(catalog, name, true);
  // Older releases of NVSHMEM are one archive. Of the newer, this takes the host half, and the
  // device half comes in for the names that need it.
  if (!library && !is_static && text_equal(name, "nvshmem"))
    library = catalog_named(catalog, "nvshmem_host", false);
  return library ? library : catalog_named(catalog, format("%s_static", name), true);
}

// -l:libcudart.so.12 asks for that version and no other.
static const Library *find_by_file_name(Catalog *catalog, const char *file) {
  return text_ends(file, ".so") ? catalog_named(catalog, library_name_of_file(file), false)
                                : catalog_file(catalog, file);
}

static void drop(Plan *plan, const Source *source, const Removal *removal) {
  Message *message =
      plan_warn(plan, WARN_DROPPED_LIBRARY, "dropped %s, which was removed in CUDA %s",
                source->name, release_name(removal->release));
  message_line(message, "%s", removal->advice);
  message_line(message, "fix: take %s off the link line", source->name);
  plan_record(plan, format("drop %s", source->name), NULL, NULL, format("remove %s", source->name));
  plan_replace_source(plan, source, (Items){0});
}

static void refuse(Plan *plan, const Source *source, const Family *family) {
  Message *message = plan_refuse(plan, "the toolkit has no library for %s", source->name);
  message_line(message, "the toolkit is %s", toolkit_title(plan_toolkit(plan)));
  if (source->state.is_static)
    message_line(message, "only a static library will do here");
  message_line(
      message, "fix: %s",
      family_install_advice(family, source->state.is_static || strstr(source->name, "_static")));
}

// The library to take for a -l that the linker finds in a system folder, or NULL.
static const Library *find_rival(const Plan *plan, const Source *source) {
  const char *name = source->input ? text_after(source->name, "-l") : NULL;
  if (!name || !family_of_library(name) ||
      !paths_contain(system_library_folders(), path_folder(source->input->path)) ||
      !plan_catalog(plan))
    return NULL;
  return find_in_toolkit(plan_catalog(plan), name, source->state.is_static);
}

static bool hides_toolkit(const Plan *plan, const Source *source) {
  const Library *library = find_rival(plan, source);
  if (!library || library->family->kind == FAMILY_SEPARATE ||
      family_comes_with_driver(library->family))
    return false;
  const char *path = source->input->path;
  Strings own = plan_toolkit(plan)->library_folders;
  return !paths_contain(own, path_folder(path_real(path))) &&
         paths_contain(own, path_folder(library->path)) && !paths_contain(own, path_folder(path));
}

static bool hides_environment(const Plan *plan, const Source *source) {
  const Library *library = find_rival(plan, source);
  return library && family_is_apart(library->family) &&
         ANY(environment, plan_catalog(plan)->places.environments,
             paths_contain(environment->folders, path_folder(library->path)));
}

static bool is_stray(const Plan *plan, const Source *source) {
  return hides_toolkit(plan, source) || hides_environment(plan, source);
}

static bool repair_source(Plan *plan, const Source *source) {
  const char *file = text_after(source->name, "-l:"), *name = library_name_of_option(source->name);
  const Family *family = family_of_library(name);
  const Removal *removal = removal_of_library(name);
  const Library *library = NULL;
  bool is_probe = plan->facts->is_probe;
  if (family && !(is_probe ? plan_catalog(plan) != NULL
                           : plan_require_toolkit(plan, format("the link names %s", source->name))))
    return false;
  if (family)
    library = file ? find_by_file_name(plan_catalog(plan), file)
                   : find_in_toolkit(plan_catalog(plan), name, source->state.is_static);
  if (library) {
    bool has_plain_name = file || text_ends(library->path, format("lib%s.so", name)) ||
                          text_ends(library->path, format("lib%s.a", name));
    plan_record(plan, format("take %s for %s", library->path, source->name), NULL, NULL,
                has_plain_name
                    ? format("add %s", text_quote(format("-L%s", path_folder(library->path))))
                    : format("write %s for %s", text_quote(library->path), source->name));
    plan_replace_with_library(plan, source, library);
  } else if (is_probe) {
    return false;
  } else if (removal) {
    drop(plan, source, removal);
  } else {
    refuse(plan, source, family);
  }
  return library || removal;
}

// Only GNU ld and gold would find this library, in a folder that nothing on the line names, and it
// is not from the toolkit that the user has named.
static bool defies_named_toolkit(const Plan *plan, const Source *source) {
  return source->input && source->item->kind == ITEM_LIBRARY && family_of_input(source->input) &&
         toolkit_is_named(plan->settings->toolkit) &&
         !paths_contain(plan->line.search_folders, path_folder(source->input->path)) &&
         hides_toolkit(plan, source);
}

static bool is_unfound(const Plan *plan, const Source *source) {
  return source_is_missing_cuda(source) || strings_contain(plan->facts->unfound, source->name);
}

bool detect_missing_libraries(const Plan *plan) {
  return plan->settings->add_libraries &&
         ANY(each, plan->resolution->sources.list,
             is_unfound(plan, each) || defies_named_toolkit(plan, each));
}

bool apply_missing_libraries(Plan *plan) {
  if (!plan->settings->add_libraries)
    return false;
  const Source *source =
      FIND(each, plan->resolution->sources.list, is_unfound(plan, each) || is_stray(plan, each));
  return source && repair_source(plan, source);
}
