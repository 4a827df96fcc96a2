// How a driver comes to call cudald in place of its linker.
#include "base/file.h"
#include "shim.h"

#include <fcntl.h>
#include <unistd.h>

const char *hooks_folder(void) {
  const char *folder = path_join(path_folder(path_folder(path_self())), "libexec/cudald");
  if (!tool_is_cudald(path_join(folder, "collect2")))
    fatal("this installation is incomplete: %s has no collect2", folder);
  if (strchr(folder, ':'))
    fatal("cudald cannot work from %s, because a search path cannot hold a colon", folder);
  return folder;
}

// Unlike -B, this reaches the driver through any wrapper, and adds nothing to its other paths.
//
// The folder has no `ld`, or a cross gcc would give that as its answer to -print-prog-name=ld. gcc
// calls collect2 anyway. clang does not, but it alone takes an entry that is no folder as the start
// of a name, and so finds `clang-ld`.
void hooks_install(void) {
  const char *before = text_from_environment("COMPILER_PATH");
  const char *folder = path_join(hooks_folder(), "search");
  setenv("COMPILER_PATH",
         format("%s:%s/clang-%s%s", folder, folder, before ? ":" : "", before ? before : ""), 1);
}

bool folder_has_hooks(const char *folder) {
  return tool_is_cudald(path_join(folder, "real-ld")) || tool_is_cudald(concat(folder, "ld", NULL));
}

void hooks_remove(void) {
  Strings others = FILTER(folder, path_list("COMPILER_PATH"), !folder_has_hooks(folder));
  if (others.count)
    setenv("COMPILER_PATH", strings_join(others, ":"), 1);
  else
    unsetenv("COMPILER_PATH");
}

static void append_to_variable(const char *variable, const char *entry) {
  const char *before = text_from_environment(variable);
  if (!before)
    setenv(variable, entry, 1);
  else if (!strings_contain(text_split(before, ":"), entry))
    setenv(variable, format("%s:%s", before, entry), 1);
}

void hooks_catch_nvcc(void) {
  const char *catcher = path_join(hooks_folder(), "catcher.so");
  if (!file_is_regular(catcher))
    fatal("this installation is incomplete: %s has no catcher.so", hooks_folder());
  // A space would end the path, so the file goes by a descriptor of this process.
  if (strchr(catcher, ' '))
    catcher = format("/proc/%ld/fd/%d", (long)getpid(), open(catcher, O_RDONLY | O_CLOEXEC));
  append_to_variable("LD_PRELOAD", catcher);
  // A program may have its own defaults in place of the catcher's, or be given its own variable.
  append_to_variable("ASAN_OPTIONS", ASAN_TOLERANCE);
  setenv(CATCHER_VARIABLE, path_self(), 1);
}

void build_note_link(void) {
  const char *path = getenv(SEEN_VARIABLE);
  int descriptor = path ? open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600) : -1;
  if (descriptor >= 0)
    close(descriptor);
}
