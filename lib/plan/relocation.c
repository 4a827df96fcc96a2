// An environment can be moved, and a wheel is installed wherever its user likes. So a run path into
// an environment starts at $ORIGIN, which the loader replaces with the folder of the file itself.
#include "base/file.h"
#include "plan/placement.h"
#include "plan/query.h"
#include "target/cpu.h"
#include "toolkit/installed.h"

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

bool plan_is_extension(const Plan *plan) {
  return plan->line.is_shared &&
         (output_is_packed(plan->line.output) ||
          text_matches(plan->line.output, "*.cpython-*.so *.abi3.so") ||
          ANY(object, plan->resolution->objects,
              ANY(symbol, object->symbols,
                  symbol_is_defined(symbol) && text_starts(name_text(symbol->name), "PyInit_"))));
}

// NVIDIA's wheels will lie in the same site as the output.
static const char *once_installed(Placement placement, const char *site, const char *inner) {
  const char *python = path_name(path_folder(site));
  return placement.is_script ? from_origin(1, format("lib/%s/site-packages/%s", python, inner))
                             : from_origin(placement.depth, inner);
}

// A wheel holds no path of the machine that built it, unless it would not work even there without.
// Any other extension is as a rule imported where it was built, or from its source folder.
static Approach approach_wheel(const Plan *plan, const char *site, const char *folder) {
  const char *inner = strings_join(text_split(below(site, folder), "/"), "/");
  const char *ending = path_join("/", inner);
  Placement placement = placement_of(plan->line.output);
  Approach approach = {.is_for_elsewhere = true};
  const char *own = FIND(each, plan->line.run_paths,
                         text_matches(each, "$ORIGIN/* ${ORIGIN}/*") &&
                             (text_ends(each, ending) || text_ends(each, path_join(ending, ""))));
  if (placement.is_known || own)
    vec_push(&approach.run_paths,
             placement.is_known ? once_installed(placement, site, inner) : own);
  bool is_for_wheel = environment_builds_wheel();
  if (is_for_wheel && approach.run_paths.count)
    return approach;
  const char *lasting = site;
  if (environment_is_temporary(site))
    lasting = is_for_wheel ? NULL : environment_lasting_site();
  if (lasting)
    vec_insert(&approach.run_paths,
               output_is_packed(plan->line.output) ? approach.run_paths.count : 0,
               path_join(lasting, inner));
  if (is_for_wheel || !lasting)
    approach.lacked = is_for_wheel ? from_origin(1, inner) : path_join("SITE-PACKAGES", inner);
  return approach;
}

// An environment may also hold a project, whose outputs are installed from there to other places.
static bool is_installed_in(const Plan *plan, const char *prefix) {
  const char *inner = below(path_real(prefix), path_real(path_folder(plan->line.output)));
  return text_matches(inner, "bin/* sbin/* lib/* lib64/* libexec/* share/*");
}

Approach plan_approach(const Plan *plan, const char *folder) {
  if (plan->facts->is_probe)
    return (Approach){.run_paths = STRINGS(folder)};
  // A cross link's sysroot is a copy of the machine that the output is for.
  const char *root = cpu != native_cpu && *plan->line.sysroot ? path_real(plan->line.sysroot) : "/";
  const char *there = text_equal(root, "/") ? NULL : below(root, path_real(folder));
  if (there)
    return (Approach){.run_paths =
                          STRINGS(path_join("/", strings_join(text_split(there, "/"), "/")))};
  const char *plain = path_plain(folder), *site = environment_site_of(plain);
  const char *near = within(plan, site, plain), *prefix = environment_prefix_of(plain);
  const char *absolute = environment_is_temporary(plain) ? NULL : folder;
  if (near)
    return (Approach){.run_paths = STRINGS(near)};
  if (site && (!absolute || plan_is_extension(plan) || environment_builds_wheel()))
    return approach_wheel(plan, site, plain);
  near = within(plan, prefix, plain);
  if (!near)
    return (Approach){.run_paths = STRINGS(absolute)};
  return (Approach){.run_paths = STRINGS(near, is_installed_in(plan, prefix) ? NULL : absolute)};
}

const Input *plan_temporary_library(const Plan *plan, const char *run_path) {
  if (*run_path != '/' || !output_is_packed(plan->line.output) ||
      !environment_is_temporary(run_path))
    return NULL;
  return FIND(shared, plan->resolution->shared,
              family_of_input(shared) && path_same(path_folder(shared->path), run_path));
}

bool plan_opens_lazily(const Plan *plan, const Input *shared) {
  if (!plan->settings->lazy.count || shared->kind != INPUT_SHARED || !family_of_input(shared))
    return false;
  const char *name = library_name_of_file(shared->path);
  return name && strings_contain(plan->settings->lazy, name);
}

bool plan_lends_run_path(const Plan *plan) {
  return ANY(shared, plan->resolution->shared,
             family_of_input(shared) && family_of_input(shared) != family_runtime &&
                 library_parts(shared).count &&
                 (environment_builds_wheel() || plan_opens_lazily(plan, shared) ||
                  (environment_site_of(shared->path) && plan_is_extension(plan))));
}
