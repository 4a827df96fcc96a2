// --doctor: what cudald finds on this machine, and what is wrong with it.
#include "base/file.h"
#include "doctor/gpu_driver.h"
#include "emit/device/cache.h"
#include "load/system.h"
#include "toolkit/discover.h"
#include "toolkit/library.h"
#include "verbs/verbs.h"

#include <unistd.h>

static void show_tool(const char *name, const char *path, Checkup *checkup, Severity severity,
                      const char *fix) {
  checkup_row(checkup, name, path);
  if (!path)
    checkup_problem(checkup, severity, format("%s is missing", name), fix);
}

static void show_toolkit(const Discovery *discovery, Checkup *checkup) {
  static const char get_tools[] = "install the toolkit's compiler (conda-forge: cuda-nvcc-impl)";
  Toolkit *toolkit = discovery->chosen;
  checkup->heading = "Toolkit";
  checkup_row(checkup, "chosen", toolkit_title(toolkit));
  checkup_row(checkup, "because", toolkit->reason);
  FOR_EACH (other, discovery->found)
    if (other != toolkit)
      checkup_list(checkup, "also found", toolkit_title(other));
  FOR_EACH (place, discovery->misnamed)
    checkup_problem(checkup, WARNING, format("there is no toolkit at %s", place),
                    "correct or unset the variable");
  show_tool("nvlink", toolkit->nvlink, checkup, ERROR, get_tools);
  show_tool("fatbinary", toolkit->fatbinary, checkup, ERROR, get_tools);
  show_tool("nvcc", toolkit->nvcc, checkup, WARNING, get_tools);
  show_tool("libnvvm", toolkit->nvvm, checkup, WARNING,
            "for device LTO, install it (conda-forge: cuda-nvvm-impl)");
  if (toolkit->nvlink && !*toolkit->nvlink_version)
    checkup_problem(checkup, ERROR, format("%s does not run", toolkit->nvlink), get_tools);
  const char *nvcc = tool_find("nvcc");
  Message *misplaced = nvcc ? nvcc_check_place(nvcc) : NULL;
  if (misplaced)
    vec_push(&checkup->problems, misplaced);
  if (nvcc && toolkit->nvcc && !path_same(nvcc, toolkit->nvcc))
    checkup_problem(checkup, WARNING,
                    format("%s compiles, but it is not the chosen toolkit's nvcc", nvcc),
                    "make PATH and CUDA_HOME name one toolkit");
}

static void show_environments(Environments environments, Checkup *checkup) {
  checkup->heading = "Environment";
  if (!environments.count)
    checkup_list(checkup, "active", "no Python or conda environment");
  FOR_EACH (environment, environments) {
    checkup_list(checkup, "active", environment->prefix);
    checkup_list(checkup, "because", environment->reason);
    FOR_EACH (folder, environment->folders) {
      Strings titles = {0};
      FOR_EACH (path, path_glob(folder, "lib*"))
        if (family_of_file(path))
          strings_add_once(&titles, family_of_file(path)->title);
      if (titles.count)
        checkup_list(checkup, "has", format("%s in %s", strings_join(titles, ", "), folder));
    }
  }
}

static void show_libraries(Toolkit *toolkit, Environments environments, Checkup *checkup) {
  Places places = {.environments = environments, .system = system_install_folders()};
  Catalog *catalog = catalog_make(toolkit, places, (Inputs){0});
  Strings absent = {0};
  checkup->heading = "Libraries";
  for (const Family *family = families; family < families + family_count; family++) {
    Libraries libraries = catalog_libraries(catalog, family);
    Strings names = MAP(Strings, library, libraries, path_name(library->path));
    if (names.count)
      checkup_row(checkup, libraries.at[0].name,
                  format("%s in %s", strings_summary(names), path_folder(libraries.at[0].path)));
    else if (family == family_device_runtime)
      checkup_problem(checkup, WARNING, "libcudadevrt.a is missing",
                      family_install_advice(family, true));
    else
      vec_push(&absent, family->title);
  }
  checkup_row(checkup, "absent", absent.count ? strings_join(absent, ", ") : "none");
}

static void show_host(const Settings *settings, Checkup *checkup) {
  checkup->heading = "Host";
  Strings cc = text_words(settings->cc), cxx = text_words(settings->cxx);
  show_tool("cc", cc.count ? tool_find(cc.at[0]) : NULL, checkup, ERROR, "install gcc or clang");
  show_tool("c++", cxx.count ? tool_find(cxx.at[0]) : NULL, checkup, WARNING,
            "install g++, which has libstdc++");
  show_tool("ld", tool_find(settings->ld ? settings->ld : "ld"), checkup, ERROR,
            "install binutils");
  checkup_row(checkup, "hooks", hooks_folder());

  Cache cache = cache_open(settings);
  if (settings->cache.path && !cache.folder)
    checkup_problem(
        checkup, WARNING,
        format("the cache folder %s is not yours alone, and is not used", settings->cache.path),
        "make it private with chmod 700, or name a folder with CUDALD_CACHE");
  CacheUsage usage = cache_usage(cache);
  const char *folder = cache.folder, *existing = folder;
  checkup_row(checkup, "cache",
              folder ? format("%s: %s, %.1f of %.1f MiB", folder,
                              text_count(usage.entries, "image"), (double)usage.bytes / (1 << 20),
                              (double)settings->cache_size / (1 << 20))
                     : "off");
  while (existing && access(existing, F_OK) != 0 && !text_equal(existing, "."))
    existing = path_folder(existing);
  if (existing && (!file_is_folder(existing) || access(existing, W_OK) != 0))
    checkup_problem(checkup, WARNING, format("the cache folder %s cannot be written", folder),
                    "name another with CUDALD_CACHE");
  FOR_EACH (each, text_split(getenv("LD_LIBRARY_PATH"), ":"))
    if (folder_is_stubs(each))
      checkup_problem(checkup, WARNING, format("LD_LIBRARY_PATH has the stubs folder %s", each),
                      "take it out: stubs fail every call");
}

int verb_doctor(bool as_json) {
  Settings settings = settings_read();
  Checkup checkup = {0};
  Discovery discovery = toolkit_discover(&(ToolkitRequirements){
      .setting = settings.toolkit, .compiled_with = settings.compiled_with, .lists_all = true});
  Environments environments = environments_find((Strings){0});
  show_environments(environments, &checkup);
  if (discovery.chosen) {
    show_toolkit(&discovery, &checkup);
    show_libraries(discovery.chosen, environments, &checkup);
  } else {
    vec_push(&checkup.problems, discovery_failure(&discovery));
  }
  show_host(&settings, &checkup);
  checkup_gpu_driver(&checkup, discovery.chosen);
  checkup.problems = messages_without(checkup.problems, settings.allowed);
  (as_json ? checkup_print_json : checkup_print_text)(&checkup);
  return messages_have_error(checkup.problems);
}
