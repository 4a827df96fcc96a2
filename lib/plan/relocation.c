// An environment can be moved, and a wheel is installed wherever its user likes. So a run path into
// an environment starts at $ORIGIN, which the loader replaces with the folder of the file itself.
#include "base/file.h"
#include "plan/query.h"
#include "target/cpu.h"

enum { DEEPEST_GUESS = 3 };

// What follows `folder` in a path that is that folder or lies in it, or NULL.
static const char *below(const char *folder, const char *path) {
  return text_after(path_join(path, ""), path_join(folder, ""));
}

static const char *from_origin(size_t depth, const char *inner) {
  Strings steps = STRINGS("$ORIGIN");
  while (depth-- > 0)
    vec_push(&steps, "..");
  vec_append(&steps, text_split(inner, "/"));
  return strings_join(steps, "/");
}

// The way to the folder, if both it and the output lie under `top`.
static const char *within(const Plan *plan, const char *top, const char *folder) {
  const char *home = path_real(path_folder(plan->line.output));
  const char *inner = top ? below(path_real(top), home) : NULL;
  if (!inner)
    return NULL;
  Strings up = text_split(inner, "/"), down = text_split(below(top, folder), "/");
  size_t common = 0;
  while (common < up.count && common < down.count && text_equal(up.at[common], down.at[common]))
    common++;
  return from_origin(up.count - common, strings_join(strings_from(down, common), "/"));
}

// The output's path inside the folder that setuptools packs, or NULL.
static const char *packed_path(const Plan *plan) {
  Strings steps = text_split(path_absolute(plan->line.output), "/");
  for (size_t i = steps.count; i-- > 1;)
    if (text_matches(steps.at[i - 1], "lib.linux-* *.build-lib"))
      return strings_join(strings_from(steps, i), "/");
  return NULL;
}

bool plan_is_extension(const Plan *plan) {
  return plan->line.is_shared &&
         (packed_path(plan) || text_matches(plan->line.output, "*.cpython-*.so *.abi3.so") ||
          ANY(object, plan->resolution->objects,
              ANY(symbol, object->symbols,
                  symbol_is_defined(symbol) && text_starts(name_text(symbol->name), "PyInit_"))));
}

// NVIDIA's wheels will lie in the same site as the output. Only setuptools shows how deep in its
// package that will be, so for other tools there is a run path for each likely depth. A program may
// go into the environment's bin instead.
static Strings once_installed(const Plan *plan, const char *site, const char *inner) {
  const char *packed = packed_path(plan), *python = path_name(path_folder(site));
  if (packed)
    return STRINGS(from_origin(text_split(packed, "/").count - 1, inner));
  Strings run_paths = {0};
  for (size_t depth = 0; depth <= DEEPEST_GUESS; depth++)
    vec_push(&run_paths, from_origin(depth, inner));
  if (!plan->line.is_shared)
    vec_push(&run_paths, from_origin(1, format("lib/%s/site-packages/%s", python, inner)));
  return run_paths;
}

// Where the wheels that are in a temporary environment now will be for good, or NULL.
static const char *lasting_site(void) {
  FOR_EACH (environment, environments_find((Strings){0}))
    FOR_EACH (site, environment->sites)
      if (!environment_is_temporary(site))
        return site;
  return NULL;
}

// An extension that is not for a wheel is as a rule imported where it was built, or from its source
// folder, so it gets an absolute path too, and before any guess. CMake and Meson may run even a
// wheel's files before they install them, to make type stubs for one.
static Approach approach_wheel(const Plan *plan, const char *site, const char *folder) {
  const char *inner = strings_join(text_split(below(site, folder), "/"), "/");
  Strings run_paths = once_installed(plan, site, inner);
  bool is_for_wheel = environment_builds_wheel(), is_packed = packed_path(plan);
  const char *lasting = site;
  if (environment_is_temporary(site))
    lasting = is_for_wheel ? NULL : lasting_site();
  if (lasting && !(is_for_wheel && is_packed)) {
    size_t place = is_for_wheel || is_packed ? run_paths.count : 0;
    vec_insert(&run_paths, place, path_join(lasting, inner));
  }
  return (Approach){run_paths, true};
}

// An environment may also hold a project, whose outputs are installed from there to other places.
static bool is_installed_in(const Plan *plan, const char *prefix) {
  const char *inner = below(path_real(prefix), path_real(path_folder(plan->line.output)));
  return text_matches(inner, "bin/* sbin/* lib/* lib64/* libexec/* share/*");
}

Approach plan_approach(const Plan *plan, const char *folder) {
  if (plan->facts->is_probe)
    return (Approach){STRINGS(folder), false};
  // A cross link's sysroot is a copy of the machine that the output is for.
  const char *root = cpu != native_cpu && *plan->line.sysroot ? path_real(plan->line.sysroot) : "/";
  const char *there = text_equal(root, "/") ? NULL : below(root, path_real(folder));
  if (there)
    return (Approach){STRINGS(path_join("/", strings_join(text_split(there, "/"), "/"))), false};
  const char *plain = path_plain(folder), *site = environment_site_of(plain);
  const char *near = within(plan, site, plain), *prefix = environment_prefix_of(plain);
  const char *absolute = environment_is_temporary(plain) ? NULL : folder;
  if (near)
    return (Approach){STRINGS(near), false};
  if (site && (!absolute || plan_is_extension(plan) || environment_builds_wheel()))
    return approach_wheel(plan, site, plain);
  near = within(plan, prefix, plain);
  if (!near)
    return (Approach){STRINGS(absolute), false};
  return (Approach){STRINGS(near, is_installed_in(plan, prefix) ? NULL : absolute), false};
}

const Input *plan_temporary_library(const Plan *plan, const char *run_path) {
  if (*run_path != '/' || !packed_path(plan) || !environment_is_temporary(run_path))
    return NULL;
  return FIND(shared, plan->resolution->shared,
              family_of_input(shared) && path_same(path_folder(shared->path), run_path));
}
