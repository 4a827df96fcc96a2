#include "base/program.h"

#include "base/file.h"

#include <sys/stat.h>

static const char used_variable[] = "_CUDALD_USED";

const char *program_self(void) {
  return path_real("/proc/self/exe");
}

bool program_is_cudald(const char *path) {
  return path_same(path, "/proc/self/exe") ||
         (file_is_executable(path) && text_equal(path_name(path_real(path)), "cudald"));
}

Strings program_folders(const char *variable) {
  const char *list = getenv(variable);
  if (!list)
    return text_equal(variable, "PATH") ? STRINGS("/bin", "/usr/bin") : (Strings){0};
  Strings folders = {0};
  for (char *rest = xstrdup(list); rest;) {
    const char *folder = strsep(&rest, ":");
    vec_push(&folders, *folder ? folder : ".");
  }
  return folders;
}

// The name counts, because one file such as ccache can be many tools.
static const char *identity(const char *path) {
  struct stat status = {0};
  stat(path, &status);
  return format("/%ju.%ju.%s/", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino,
                path_name(path));
}

static bool is_real_tool(const char *path) {
  const char *used = getenv(used_variable);
  return file_is_executable(path) && !program_is_cudald(path) &&
         !(used && strstr(used, identity(path)));
}

const char *program_find_in(Strings folders, const char *name) {
  if (strchr(name, '/'))
    return is_real_tool(name) ? name : NULL;
  FOR_EACH (folder, folders) {
    const char *path = path_join(folder, name);
    if (is_real_tool(path))
      return path;
  }
  return NULL;
}

const char *program_find(const char *name) {
  return program_find_in(program_folders("PATH"), name);
}

const char *program_find_to_ask(const char *name) {
  const char *used = getenv(used_variable);
  used = used ? xstrdup(used) : "";
  unsetenv(used_variable);
  const char *path = program_find(name);
  setenv(used_variable, used, 1);
  return path;
}

void program_mark_used(const char *path) {
  const char *used = getenv(used_variable);
  setenv(used_variable, concat(used ? used : "", identity(path), NULL), 1);
}
