// --doctor: what cudald finds on this machine, and what is wrong with it.
#include "base/file.h"
#include "emit/device/cache.h"
#include "load/system.h"
#include "toolkit/discover.h"
#include "toolkit/library.h"
#include "verbs/verbs.h"

#include <unistd.h>

static void row(const char *label, const char *text) {
  printf("  %-12s %s\n", label, text_printable(text));
}

static void problem(Messages *problems, Severity severity, const char *title, const char *fix) {
  WarningKind kind = severity == WARNING ? WARN_SETUP : WARN_NONE;
  message_line(warning_add(problems, kind, "%s", title), "fix: %s", fix);
}

static void show_tool(const char *name, const char *path, Messages *problems, Severity severity,
                      const char *fix) {
  row(name, path ? path : "missing");
  if (!path)
    problem(problems, severity, format("%s is missing", name), fix);
}

static void show_toolkit(const Discovery *discovery, Messages *problems) {
  static const char get_tools[] = "install the toolkit's compiler (conda-forge: cuda-nvcc-impl)";
  Toolkit *toolkit = discovery->chosen;
  puts("Toolkit");
  row("chosen", toolkit_title(toolkit));
  row("because", toolkit->reason);
  FOR_EACH (other, discovery->found)
    if (other != toolkit)
      row("also found", toolkit_title(other));
  FOR_EACH (place, discovery->misnamed)
    problem(problems, WARNING, format("there is no toolkit at %s", place),
            "correct or unset the variable");
  show_tool("nvlink", toolkit->nvlink, problems, ERROR, get_tools);
  show_tool("fatbinary", toolkit->fatbinary, problems, ERROR, get_tools);
  show_tool("nvcc", toolkit->nvcc, problems, WARNING, get_tools);
  show_tool("libnvvm", toolkit->nvvm, problems, WARNING,
            "for device LTO, install it (conda-forge: cuda-nvvm-impl)");
  if (toolkit->nvlink && !*toolkit->nvlink_version)
    problem(problems, ERROR, format("%s does not run", toolkit->nvlink), get_tools);
  const char *nvcc = tool_find("nvcc");
  if (nvcc && toolkit->nvcc && !path_same(nvcc, toolkit->nvcc))
    problem(problems, WARNING, format("%s compiles, but it is not the chosen toolkit's nvcc", nvcc),
            "make PATH and CUDA_HOME name one toolkit");
}

static void show_environments(Environments environments) {
  puts("Environment");
  if (!environments.count)
    row("active", "no Python or conda environment");
  FOR_EACH (environment, environments) {
    row("active", environment->prefix);
    row("because", environment->reason);
    FOR_EACH (folder, environment->folders) {
      Strings titles = {0};
      FOR_EACH (path, path_glob(folder, "lib*"))
        if (family_of_file(path))
          strings_add_once(&titles, family_of_file(path)->title);
      if (titles.count)
        row("has", format("%s in %s", strings_join(titles, ", "), folder));
    }
  }
}

static void show_libraries(Toolkit *toolkit, Environments environments, Messages *problems) {
  Places places = {.environments = environments, .system = system_install_folders()};
  Catalog *catalog = catalog_make(toolkit, places, (Inputs){0});
  Strings absent = {0};
  puts("Libraries");
  for (const Family *family = families; family < families + family_count; family++) {
    Libraries libraries = catalog_libraries(catalog, family);
    Strings names = MAP(Strings, library, libraries, path_name(library->path));
    if (names.count)
      row(libraries.at[0].name,
          format("%s in %s", strings_summary(names), path_folder(libraries.at[0].path)));
    else if (family == family_device_runtime)
      problem(problems, WARNING, "libcudadevrt.a is missing", family_install_advice(family, true));
    else
      vec_push(&absent, family->title);
  }
  row("absent", absent.count ? strings_join(absent, ", ") : "none");
}

static void show_host(const Settings *settings, Messages *problems) {
  puts("Host");
  Strings cc = text_words(settings->cc), cxx = text_words(settings->cxx);
  show_tool("cc", cc.count ? tool_find(cc.at[0]) : NULL, problems, ERROR, "install gcc or clang");
  show_tool("c++", cxx.count ? tool_find(cxx.at[0]) : NULL, problems, WARNING,
            "install g++, which has libstdc++");
  show_tool("ld", tool_find(settings->ld ? settings->ld : "ld"), problems, ERROR,
            "install binutils");
  row("hooks", hooks_folder());

  Cache cache = cache_open(settings);
  if (settings->cache.path && !cache.folder)
    problem(problems, WARNING,
            format("the cache folder %s is not yours alone, and is not used", settings->cache.path),
            "make it private with chmod 700, or name a folder with CUDALD_CACHE");
  CacheUsage usage = cache_usage(cache);
  const char *folder = cache.folder, *existing = folder;
  row("cache",
      folder ? format("%s: %s, %.1f of %.1f MiB", folder, text_count(usage.entries, "image"),
                      (double)usage.bytes / (1 << 20), (double)settings->cache_size / (1 << 20))
             : "off");
  while (existing && access(existing, F_OK) != 0 && !text_equal(existing, "."))
    existing = path_folder(existing);
  if (existing && (!file_is_folder(existing) || access(existing, W_OK) != 0))
    problem(problems, WARNING, format("the cache folder %s cannot be written", folder),
            "name another with CUDALD_CACHE");
  FOR_EACH (each, text_split(getenv("LD_LIBRARY_PATH"), ":"))
    if (folder_is_stubs(each))
      problem(problems, WARNING, format("LD_LIBRARY_PATH has the stubs folder %s", each),
              "take it out: stubs fail every call");
}

static void show_driver(Toolkit *toolkit, Messages *problems) {
  LocalGpus local = gpus_ask();
  puts("Driver and GPU");
  if (!local.driver) {
    row("driver", "none: programs link here, but need NVIDIA's driver and a GPU to run");
    return;
  }
  row("driver", format("for CUDA %s", release_name(local.driver)));
  if (toolkit && release_major(local.driver) < toolkit_major(toolkit))
    problem(problems, WARNING, "the driver is too old for the toolkit's programs",
            format("update it, or use CUDA %u", release_major(local.driver)));
  if (!local.gpus.count)
    row("GPU", "none");
  FOR_EACH (gpu, local.gpus) {
    row("GPU", format("%s (%s)", gpu->name, arch_name(gpu->arch)));
    if (toolkit && gpu->arch.number < toolkit_oldest_arch(toolkit).number)
      problem(problems, WARNING, format("the toolkit cannot build for %s", arch_name(gpu->arch)),
              "use CUDA 12");
  }
}

int verb_doctor(void) {
  Settings settings = settings_read();
  Messages problems = {0};
  Discovery discovery = toolkit_discover(&(ToolkitRequirements){
      .setting = settings.toolkit, .compiled_with = settings.compiled_with, .lists_all = true});
  puts("cudald " CUDALD_VERSION);
  Environments environments = environments_find((Strings){0});
  show_environments(environments);
  if (discovery.chosen) {
    show_toolkit(&discovery, &problems);
    show_libraries(discovery.chosen, environments, &problems);
  } else {
    vec_push(&problems, discovery_failure(&discovery));
  }
  show_host(&settings, &problems);
  show_driver(discovery.chosen, &problems);
  problems = messages_without(problems, settings.allowed);
  puts(problems.count ? format("%s:", text_count(problems.count, "problem")) : "No problems.");
  fflush(stdout);
  messages_print(problems);
  return messages_have_error(problems);
}
