#include "toolkit/environment.h"

#include "base/file.h"
#include "base/process.h"
#include "target/cpu.h"

#include <unistd.h>

// What Python puts into the name of a temporary folder.
#define RANDOM "????????"

static const char site_patterns[] = "lib/python3*/*-packages lib64/python3*/*-packages "
                                    "local/lib/python3*/*-packages";
static const char wheel_patterns[] = "nvidia/*/lib nvidia/*/lib64 nvidia/*/cu[0-9]*/lib "
                                     "cutensor/lib cuquantum/lib cusparselt/lib tensorrt_libs";

static bool is_conda(const char *prefix) {
  return file_is_folder(path_join(prefix, "conda-meta"));
}

static bool is_prefix(const char *folder) {
  return file_is_regular(path_join(folder, "pyvenv.cfg")) || is_conda(folder);
}

// pip install --target makes a site of any folder.
static bool is_site(const char *folder) {
  return text_matches(path_name(folder), "site-packages dist-packages") ||
         (file_is_folder(path_join(folder, "nvidia")) &&
          path_glob(folder, "nvidia_*.dist-info").count);
}

static const char *find_above(const char *path, bool (*is_wanted)(const char *folder)) {
  for (path = path_plain(path); strlen(path) > 1; path = path_folder(path))
    if (is_wanted(path))
      return path;
  return NULL;
}

const char *environment_site_of(const char *path) {
  return find_above(path, is_site);
}

const char *environment_prefix_of(const char *path) {
  return find_above(path, is_prefix);
}

// The names are those of pip, PDM and uv, and then those of build and Poetry.
bool environment_is_temporary(const char *path) {
  const char *temporary = text_from_environment("TMPDIR"), *real = path_join(path_real(path), "");
  const char *inner = text_after(real, path_join(path_real(temporary ? temporary : P_tmpdir), ""));
  return text_matches(path_join(path_plain(path), ""),
                      "*/pip-build-env-*/* */pdm-build-env-*/* */builds-v[0-9]/.tmp*/*") ||
         (inner && text_matches(inner, "build-env-" RANDOM "/* tmp" RANDOM "/.venv/*"));
}

// Every installer starts a process that calls the back end's function build_wheel.
bool environment_builds_wheel(void) {
  for (long pid = getppid(); pid > 0; pid = process_parent(pid))
    if (ANY(word, process_list(pid, "cmdline"),
            text_matches(word, "build_wheel bdist_wheel *.build_wheel(*")))
      return true;
  return false;
}

static void add(Environments *found, Environment environment) {
  FOR_EACH (known, *found)
    if (environment.prefix ? known->prefix && path_same(known->prefix, environment.prefix)
                           : paths_contain(known->sites, environment.sites.at[0]))
      return;
  FOR_EACH (site, environment.sites)
    paths_add_folders(&environment.folders, site, wheel_patterns);
  vec_push(found, environment);
}

static void add_prefix(Environments *found, const char *prefix, const char *reason) {
  if (!prefix || !file_is_folder(prefix))
    return;
  Environment environment = {path_plain(prefix), .reason = reason};
  paths_add_folders(&environment.sites, environment.prefix, site_patterns);
  paths_add_folders(&environment.folders, environment.prefix,
                    format("%s lib", cpu->toolkit_folders));
  FOR_EACH (folder, environment.folders)
    paths_add_folders(&environment.stub_folders, folder, "stubs");
  add(found, environment);
}

// Python looks there unless it runs in a virtual environment.
static void add_user_site(Environments *found) {
  const char *base = text_from_environment("PYTHONUSERBASE"), *home = text_from_environment("HOME");
  if ((!base && !home) || text_from_environment("PYTHONNOUSERSITE") ||
      ANY(each, *found, each->prefix && !is_conda(each->prefix)))
    return;
  Strings sites = {0};
  paths_add_folders(&sites, path_plain(base ? base : path_join(home, ".local")), site_patterns);
  for (size_t i = sites.count; i-- > 0;)
    if (path_glob(sites.at[i], "nvidia*").count || path_glob(sites.at[i], "tensorrt*").count)
      add(found, (Environment){NULL, "pip install --user puts packages there", STRINGS(sites.at[i]),
                               .is_last_resort = true});
}

// An environment that was never activated still shows: in PATH, or as the place of cudald itself.
Environments environments_find(Strings hints) {
  Environments found = {0};
  Strings prefixes =
      MAP_IF(Strings, folder, path_list("PATH"), text_equal(path_name(path_plain(folder)), "bin"),
             path_folder(path_plain(folder)));
  FOR_EACH (prefix, prefixes)
    if (environment_is_temporary(prefix))
      add_prefix(&found, prefix, "it was made for this build");
  add_prefix(&found, text_from_environment("VIRTUAL_ENV"), "VIRTUAL_ENV names it");
  add_prefix(&found, text_from_environment("CONDA_PREFIX"), "CONDA_PREFIX names it");
  FOR_EACH (hint, hints) {
    const char *site =
        text_matches(hint, "*-packages* */torch/* */nvidia/*") ? environment_site_of(hint) : NULL;
    if (site)
      add(&found, (Environment){NULL, format("the link names %s", hint), .sites = STRINGS(site)});
  }
  const char *python = FIND(each, prefixes, file_is_executable(path_join(each, "bin/python3")));
  if (python && is_prefix(python))
    add_prefix(&found, python, "its python3 is the first on PATH");
  const char *own = path_folder(path_folder(path_self()));
  if (!found.count && is_prefix(own))
    add_prefix(&found, own, "cudald is installed in it");
  add_user_site(&found);
  return found;
}

static const char *site_of_prefix(const char *prefix) {
  Strings sites = {0};
  if (prefix && is_prefix(prefix) && !environment_is_temporary(prefix))
    paths_add_folders(&sites, path_plain(prefix), site_patterns);
  return sites.count ? sites.at[0] : NULL;
}

static bool has_project_environment(const char *folder) {
  return is_prefix(path_join(folder, ".venv"));
}

static const char *site_of_project(void) {
  const char *named = text_from_environment("UV_PROJECT_ENVIRONMENT");
  const char *project = find_above(".", has_project_environment);
  return site_of_prefix(named ? named : project ? path_join(project, ".venv") : NULL);
}

static const char *variable_of_process(long pid, const char *start) {
  const char *entry = FIND(each, process_list(pid, "environ"), text_starts(each, start));
  return entry ? text_after(entry, start) : NULL;
}

// pip installs for the Python that runs it. uv hides the user's VIRTUAL_ENV from the build, and
// heeds it itself only in `uv pip` and with --active.
static const char *site_of_installer(long pid) {
  Strings words = process_list(pid, "cmdline");
  const char *program = words.count ? words.at[0] : "";
  if (text_matches(path_name(program), "python*"))
    return *program == '/' ? site_of_prefix(path_folder(path_folder(program))) : NULL;
  if (!text_equal(path_name(program), "uv"))
    return NULL;
  bool takes_active = strings_contain(words, "pip") || strings_contain(words, "--active");
  const char *active =
      takes_active ? site_of_prefix(variable_of_process(pid, "VIRTUAL_ENV=")) : NULL;
  return active ? active : site_of_project();
}

const char *environment_lasting_site(void) {
  for (long pid = getppid(); pid > 0; pid = process_parent(pid)) {
    const char *site = site_of_installer(pid);
    if (site)
      return site;
  }
  FOR_EACH (environment, environments_find((Strings){0}))
    FOR_EACH (site, environment->sites)
      if (!environment_is_temporary(site))
        return site;
  return site_of_project();
}
