#include "load/system.h"

#include "base/file.h"
#include "format/ld_cache.h"
#include "target/cpu.h"

#include <gnu/libc-version.h>
#include <sys/stat.h>
#include <sys/xattr.h>

enum { DEEPEST_INCLUDE = 4 };

static void read_configuration(const char *path, int depth, Strings *folders) {
  FOR_EACH (line, text_split(file_read_text(path), "\n")) {
    Strings words = text_split(xstrndup(line, strcspn(line, "#")), " \t\r");
    if (words.count == 1)
      vec_push(folders, words.at[0]);
    if (words.count != 2 || !text_equal(words.at[0], "include") || depth == DEEPEST_INCLUDE)
      continue;
    const char *pattern = text_after(words.at[1], "/");
    FOR_EACH (file, pattern ? path_glob("/", pattern) : path_glob(path_folder(path), words.at[1]))
      read_configuration(file, depth + 1, folders);
  }
}

Strings system_install_folders(void) {
  static Strings folders;
  if (!folders.count) {
    read_configuration("/etc/ld.so.conf", 0, &folders);
    FOR_EACH (folder, system_library_folders())
      if (!text_starts(folder, "/usr/local/"))
        vec_push(&folders, folder);
  }
  return folders;
}

// What $LIB stands for is built into the loader, and is the folder that it is installed in: lib64
// on Fedora, and lib/x86_64-linux-gnu on Debian.
static const char *own_folder(void) {
  static const char *name;
  if (!name) {
    const char *folder = path_folder(path_real(native_cpu->loader));
    name = text_starts(folder, "/usr/") ? folder + strlen("/usr/") : folder + 1;
  }
  return name;
}

Strings system_default_folders(void) {
  Strings folders = STRINGS(path_join("/", own_folder()), path_join("/usr", own_folder()));
  if (text_ends(own_folder(), native_cpu->multiarch))
    vec_append(&folders, STRINGS("/lib", "/usr/lib"));
  return folders;
}

Strings system_special_folders(void) {
  static Strings folders;
  if (!folders.count && strverscmp(gnu_get_libc_version(), "2.33") >= 0)
    folders = MAP(Strings, level, cpu_levels(), path_join("glibc-hwcaps", level));
  return folders;
}

const char *system_cached_path(const char *name, uint16_t machine) {
  static Bytes cache;
  if (!cache.data)
    cache = file_map("/etc/ld.so.cache");
  const Cpu *owner = cpu_of(machine);
  Strings paths = owner ? ld_cache_find(cache, name, owner->cache_flags) : (Strings){0};
  FOR_EACH (special, system_special_folders())
    FOR_EACH (path, paths)
      if (text_ends(path_folder(path), special))
        return path;
  return FIND(path, paths, !strstr(path, "/glibc-hwcaps/"));
}

Strings system_preloads(bool is_secure) {
  Strings names = text_split(is_secure ? NULL : getenv("LD_PRELOAD"), " :");
  vec_append(&names, text_split(file_read_text("/etc/ld.so.preload"), " :\t\n"));
  return names;
}

bool system_secures(const char *program) {
  struct stat status;
  const mode_t group_rights = S_ISGID | S_IXGRP;
  return stat(program, &status) == 0 &&
         (status.st_mode & S_ISUID || (status.st_mode & group_rights) == group_rights ||
          getxattr(program, "security.capability", NULL, 0) > 0);
}

static Strings substitute(Strings folders, const char *token, Strings values) {
  const char *plain = format("$%s", token), *braced = format("${%s}", token);
  Strings result = {0};
  FOR_EACH (folder, folders)
    FOR_EACH (value, values)
      strings_add_once(&result, text_replace(text_replace(folder, braced, value), plain, value));
  return result;
}

// What $PLATFORM stands for depends on the model of the CPU, so each is tried.
Strings system_expand(Strings run_paths, const char *origin) {
  if (!ANY(folder, run_paths, strchr(folder, '$')))
    return run_paths;
  Strings folders = substitute(run_paths, "LIB", STRINGS(own_folder()));
  folders = substitute(folders, "PLATFORM", text_split(native_cpu->platforms, " "));
  return substitute(folders, "ORIGIN", STRINGS(origin));
}
