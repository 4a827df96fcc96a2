#include "toolkit/search.h"

#include "base/file.h"

// The major version of CUDA that an environment's folder is for, or 0 if nothing shows it.
static unsigned major_of(const Environment *environment, const char *folder) {
  const char *package = path_name(path_folder(folder)), *site = environment_site_of(folder);
  if (text_matches(package, "cu[0-9]*"))
    return (unsigned)strtoul(package + strlen("cu"), NULL, 10);
  Toolkit *own = toolkit_at(site ? path_join(site, "nvidia") : environment->prefix);
  return own ? toolkit_major(own) : 0;
}

typedef enum { FIT_BEST, FIT_LAST_RESORT, FIT_OTHER_MAJOR } Fit;

static Strings environment_folders(Toolkit *toolkit, const Places *places, Fit wanted) {
  Strings folders = {0};
  FOR_EACH (environment, places->environments) {
    FOR_EACH (folder, environment->folders) {
      unsigned major = major_of(environment, folder);
      Fit fit = major && major != toolkit_major(toolkit) ? FIT_OTHER_MAJOR
                : environment->is_last_resort            ? FIT_LAST_RESORT
                                                         : FIT_BEST;
      if (fit == wanted)
        vec_push(&folders, folder);
    }
  }
  return folders;
}

// Another toolkit's libraries would not match this one's.
static Strings without_toolkits(Strings folders, const Family *family) {
  bool is_toolkits = family->kind == FAMILY_TOOLKIT || family->kind == FAMILY_BUNDLED;
  return MAP_IF(Strings, folder, folders, !is_toolkits || !folder_is_toolkits(folder),
                path_absolute(folder));
}

Strings search_folders(Toolkit *toolkit, const Places *places, const Family *family) {
  // Compilers and build tools put the system's folders and the toolkit's on the line unasked.
  Strings line = without_toolkits(FILTER(folder, places->line,
                                         !paths_contain(places->system, folder) &&
                                             !paths_contain(toolkit->library_folders, folder)),
                                  family);
  Strings folders = {0};
  if (family_comes_with_driver(family))
    vec_append(&folders, toolkit->stub_folders);
  FOR_EACH (environment, places->environments)
    if (family_comes_with_driver(family))
      vec_append(&folders, environment->stub_folders);
  if (!family_is_apart(family))
    vec_append(&folders, toolkit->library_folders);
  vec_append(&folders, line);
  vec_append(&folders, environment_folders(toolkit, places, FIT_BEST));
  if (family_is_apart(family))
    vec_append(&folders, toolkit->library_folders);
  vec_append(&folders, without_toolkits(places->system, family));
  vec_append(&folders, environment_folders(toolkit, places, FIT_LAST_RESORT));
  if (family->kind == FAMILY_SEPARATE)
    vec_append(&folders, environment_folders(toolkit, places, FIT_OTHER_MAJOR));
  vec_push(&folders, "/usr/lib/wsl/lib");
  return folders;
}
