#include "base/draft.h"

#include "base/cleanup.h"
#include "base/file.h"
#include "base/message.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static _Noreturn void fail(Draft draft) {
  const char *reason = strerror(errno);
  draft_discard(draft);
  fatal("cannot write %s: %s", draft.target, reason);
}

Draft draft_begin(const char *target) {
  struct stat status;
  if (stat(target, &status) == 0 && !S_ISREG(status.st_mode))
    fatal("cannot write %s: it is not a regular file", target);
  char *path = path_join(path_folder(path_real(target)), ".cudald-XXXXXX");
  sigset_t before = cleanup_hold_signals();
  int descriptor = mkstemp(path);
  Draft draft = {descriptor < 0 ? NULL : path, target};
  cleanup_draft(draft.path);
  cleanup_release_signals(before);
  if (descriptor < 0)
    fail(draft);
  close(descriptor);
  return draft;
}

void draft_fill(Draft draft, Rope bytes) {
  if (!file_fill(draft.path, bytes))
    fail(draft);
}

static bool copy_permissions(int descriptor, const char *model) {
  struct stat status;
  if (stat(model, &status) != 0)
    return false;
  bool has_same_owner = fchown(descriptor, status.st_uid, status.st_gid) == 0;
  mode_t mode = status.st_mode & (has_same_owner ? ALLPERMS : ACCESSPERMS);
  return fchmod(descriptor, mode) == 0;
}

void draft_commit(Draft draft, const char *model) {
  int descriptor = open(draft.path, O_WRONLY | O_CLOEXEC);
  bool is_stored = descriptor >= 0 && copy_permissions(descriptor, model) && fsync(descriptor) == 0;
  if (descriptor >= 0)
    close(descriptor);
  if (!is_stored || rename(draft.path, path_real(draft.target)) != 0)
    fail(draft);
  cleanup_draft(NULL);
}

void draft_discard(Draft draft) {
  if (draft.path)
    unlink(draft.path);
  cleanup_draft(NULL);
}
