#include "toolkit/discover.h"

#include "base/file.h"
#include "target/cpu.h"
#include "toolkit/environment.h"

static Toolkit *remember(Discovery *discovery, Toolkit *toolkit, const char *reason) {
  Toolkit *known = FIND(each, discovery->found, toolkit && path_same(each->root, toolkit->root));
  if (known || !toolkit)
    return known;
  toolkit->reason = reason;
  vec_push(&discovery->found, toolkit);
  return toolkit;
}

static Toolkit *try_named(Discovery *discovery, const char *folder, const char *source) {
  Toolkit *toolkit = remember(discovery, toolkit_at(folder), format("%s names it", source));
  if (!toolkit) {
    vec_push(&discovery->tried, format("%s (%s)", folder, source));
    vec_push(&discovery->misnamed, vec_last(discovery->tried));
  }
  return toolkit;
}

static bool suits(Toolkit *toolkit, const ToolkitRequirements *required) {
  return toolkit_machine(toolkit) == cpu->machine &&
         (!required->needs_tools || (toolkit->nvlink && toolkit->fatbinary)) &&
         (!required->objects || toolkit_release(toolkit) >= required->objects) &&
         (!required->runtime_major || toolkit_major(toolkit) == required->runtime_major);
}

static const char *const variables[] = {"CUDA_HOME", "CUDA_PATH", "CUDAToolkit_ROOT"};

static Toolkit *try_variables(Discovery *discovery) {
  Toolkit *first = NULL;
  for (size_t i = 0; i < COUNT_OF(variables); i++) {
    const char *folder = text_from_environment(variables[i]);
    Toolkit *toolkit = folder ? try_named(discovery, folder, variables[i]) : NULL;
    if (!folder)
      vec_push(&discovery->tried, format("%s (not set)", variables[i]));
    first = first ? first : toolkit;
  }
  return first;
}

// Every driver adds -L for /usr/lib, which therefore says nothing of what the user wants.
static Toolkit *try_search_folders(Discovery *discovery, const ToolkitRequirements *required) {
  FOR_EACH (folder, required->search_folders) {
    if (text_matches(path_real(folder), "/lib* /usr/lib /usr/lib64 /usr/lib/*-linux-gnu") ||
        !folder_is_toolkits(folder))
      continue;
    Toolkit *toolkit = toolkit_at(folder);
    if (toolkit && !text_matches(path_real(toolkit->root), "/ /usr") &&
        suits(toolkit, &(ToolkitRequirements){.needs_tools = required->needs_tools}))
      return remember(discovery, toolkit, format("-L%s points into it", folder));
  }
  return NULL;
}

Toolkit *toolkit_of_nvcc(const char *nvcc) {
  const char *real = path_folder(path_real(nvcc));
  Toolkit *toolkit = toolkit_at(path_folder(nvcc));
  if (toolkit && toolkit->nvlink)
    return toolkit;
  // The HPC SDK has its nvcc in compilers/bin.
  Strings sdk = path_glob(path_folder(path_folder(real)), "cuda/[0-9]*");
  Toolkit *behind_link = toolkit_at(real);
  if (!behind_link && sdk.count)
    behind_link = toolkit_at(vec_last(sdk));
  return behind_link ? behind_link : toolkit;
}

// A build may link objects from a later release than its own, or have only a part of a toolkit.
static Toolkit *try_builds_own(Discovery *discovery, const ToolkitRequirements *required) {
  const char *path = required->compiled_with;
  if (!path)
    return NULL;
  Toolkit *toolkit = file_is_folder(path) ? toolkit_at(path) : toolkit_of_nvcc(path);
  ToolkitRequirements least = {.objects = required->objects, .needs_tools = required->needs_tools};
  if (!least.needs_tools)
    least.objects = RELEASE(release_major(least.objects), 0);
  if (!toolkit || !suits(toolkit, &least))
    return NULL;
  return remember(discovery, toolkit, format("the build compiles with %s", path));
}

// A variable is often left over from a login, while the line's own runtime is meant for this link.
static bool defies_line(Toolkit *toolkit, const ToolkitRequirements *required) {
  unsigned major = required->named_runtime;
  return major && toolkit_major(toolkit) != major && release_major(required->objects) <= major;
}

static void try_path(Discovery *discovery) {
  FOR_EACH (folder, path_list("PATH")) {
    const char *nvcc = path_join(folder, "nvcc");
    if (file_is_executable(nvcc))
      remember(discovery, toolkit_of_nvcc(nvcc), format("%s is on PATH", nvcc));
  }
  vec_push(&discovery->tried, "nvcc on PATH");
}

// The newest of several versions comes first.
static void try_place(Discovery *discovery, const char *base, const char *pattern) {
  if (!base)
    return;
  Strings folders = *pattern ? path_glob(base, pattern) : STRINGS(base);
  for (size_t i = folders.count; i-- > 0;)
    remember(discovery, toolkit_at(folders.at[i]), "it is in a usual place");
  vec_push(&discovery->tried, *pattern ? path_join(base, pattern) : base);
}

static void try_usual_places(Discovery *discovery) {
  static const char wheels[] = "lib/python3*/site-packages/nvidia";
  const char *conda = text_from_environment("CONDA_PREFIX"), *home = text_from_environment("HOME");
  try_place(discovery, text_from_environment("VIRTUAL_ENV"), wheels);
  try_place(discovery, conda, "");
  try_place(discovery, conda, wheels);
  try_place(discovery, "/usr/local", "cuda");
  try_place(discovery, "/usr/local", "cuda-*");
  try_place(discovery, "/opt", "cuda*");
  try_place(discovery, "/usr", "");
  try_place(discovery, "/opt/nvidia/hpc_sdk", "Linux_*/*/cuda/[0-9]*");
  try_place(discovery, home ? path_join(home, ".local") : NULL, wheels);
  try_place(discovery, "/usr/local", "lib/python3*/*-packages/nvidia");
  FOR_EACH (environment, environments_find((Strings){0}))
    FOR_EACH (site, environment->sites)
      remember(discovery, toolkit_at(path_join(site, "nvidia")), "it is in a Python environment");
}

Discovery toolkit_discover(const ToolkitRequirements *required) {
  Discovery discovery = {0};
  if (required->setting) {
    discovery.chosen = try_named(&discovery, required->setting, "the toolkit setting");
    if (!discovery.chosen || !required->lists_all)
      return discovery;
  }
  if (!discovery.chosen)
    discovery.chosen = try_builds_own(&discovery, required);
  Toolkit *named = try_variables(&discovery);
  if (!discovery.chosen && named && !defies_line(named, required))
    discovery.chosen = named;
  if (!discovery.chosen)
    discovery.chosen = try_search_folders(&discovery, required);
  if (discovery.chosen && !required->lists_all)
    return discovery;
  try_path(&discovery);
  ToolkitRequirements own_major = *required;
  if (required->named_runtime)
    own_major.runtime_major = required->named_runtime;
  if (!own_major.runtime_major)
    own_major.runtime_major = release_major(required->objects);
  if (required->lists_all || !discovery.found.count || !suits(discovery.found.at[0], &own_major))
    try_usual_places(&discovery);

  // Where none suits in every way, the requirements are given up one at a time.
  Release major = RELEASE(release_major(required->objects), 0);
  // A runtime of the objects' own major version serves them even if it is older. nvlink does not.
  const ToolkitRequirements attempts[] = {
      own_major,
      {.objects = required->needs_tools ? required->objects : major,
       .runtime_major = own_major.runtime_major,
       .needs_tools = required->needs_tools},
      {.objects = required->objects, .needs_tools = required->needs_tools},
      {.objects = major, .needs_tools = required->needs_tools},
      {0},
  };
  for (size_t i = 0; i < COUNT_OF(attempts); i++)
    FOR_EACH (toolkit, discovery.found)
      if (!discovery.chosen && suits(toolkit, &attempts[i]))
        discovery.chosen = toolkit;
  // One for another CPU is chosen so that it can be refused by name.
  if (!discovery.chosen && discovery.found.count)
    discovery.chosen = discovery.found.at[0];
  return discovery;
}

bool toolkit_is_named(const char *setting) {
  return setting || try_variables(&(Discovery){0});
}

Message *discovery_failure(const Discovery *discovery) {
  Message *message = message_add(NULL, ERROR, "no CUDA toolkit was found");
  FOR_EACH (place, discovery->tried)
    message_line(message, "tried %s", place);
  message_line(message, "fix: install one, or name its folder with --cudald-toolkit=DIR or "
                        "CUDA_HOME");
  return message;
}
