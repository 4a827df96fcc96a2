// What becomes of a file that is not rewritten.
#include "base/draft.h"
#include "base/file.h"
#include "slim/slim.h"

Message *slimming_refuse(Slimming *slimming, const char *reason) {
  slimming->outcome = SLIM_REFUSED;
  Message *message = message_add(&slimming->messages, ERROR, "left %s as it is", slimming->name);
  message_line(message, "%s", reason);
  return message;
}

void slimming_keep(Slimming *slimming, SlimTask task) {
  slimming->after = slimming->before;
  if (slimming->outcome == SLIM_REFUSED || path_same(task.source, task.target))
    return;
  Bytes bytes = file_map(task.source);
  Draft draft = draft_begin(task.target);
  draft_fill(draft, rope_of(bytes));
  draft_commit(draft, task.source);
  file_unmap(bytes);
}

void slimmings_note_nvidias(Slimmings slimmings, const char *place, Messages *messages) {
  Strings names =
      MAP_IF(Strings, each, slimmings, each->outcome == SLIM_NVIDIAS, path_name(each->name));
  if (names.count)
    message_add(messages, NOTE,
                "passed over NVIDIA's own libraries in %s, which its licence governs: %s", place,
                strings_summary(names));
}
