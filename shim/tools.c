#include "tools.h"

#include "base/file.h"
#include "base/message.h"
#include "variables.h"

#include <sys/stat.h>

bool name_is_linkers(const char *name) {
  return text_matches(name, "collect2 real-ld ld ld.* *-ld *-ld.* mold");
}

// In an installation from pip, the other names are files of their own.
bool tool_is_cudald(const char *path) {
  static const char paths[] = "*/cudald */cudald++ */ld.cudald */libexec/cudald/*";
  return path_same(path, "/proc/self/exe") ||
         (file_is_executable(path) && text_matches(path_real(path), paths));
}

// The name counts, because one file such as ccache can be many tools.
static const char *identity(const char *path) {
  struct stat status = {0};
  stat(path, &status);
  return format("/%ju.%ju.%s/", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino,
                path_name(path));
}

static const char *find(Strings folders, const char *name, const char *used) {
  Strings paths =
      strchr(name, '/') ? STRINGS(name) : MAP(Strings, each, folders, path_join(each, name));
  return FIND(path, paths,
              file_is_executable(path) && !tool_is_cudald(path) &&
                  !(used && strstr(used, identity(path))));
}

const char *tool_find_in(Strings folders, const char *name) {
  return find(folders, name, getenv(USED_VARIABLE));
}

const char *tool_find(const char *name) {
  return tool_find_in(path_list("PATH"), name);
}

const char *tool_find_to_ask(const char *name) {
  return find(path_list("PATH"), name, NULL);
}

Strings tool_command(const char *name, const char *setting) {
  Strings words = tool_find(name) || !strchr(name, ' ') ? STRINGS(name) : text_words(name);
  const char *path = words.count ? tool_find(words.at[0]) : NULL;
  if (!path) {
    Message *message = message_add(NULL, ERROR, "cannot find a real %s", name);
    message_line(message, "cudald passes over itself, and over any wrapper that has called it");
    message_line(message, "fix: install it, or name another with --cudald-%s=PROGRAM", setting);
    message_exit(message);
  }
  words.at[0] = path;
  return words;
}

void tool_mark_used(const char *path) {
  const char *used = getenv(USED_VARIABLE);
  setenv(USED_VARIABLE, concat(used ? used : "", identity(path), NULL), 1);
}
