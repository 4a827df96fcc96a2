// Each compiled member is unpacked and slimmed by itself. The new wheel has those that changed, a
// RECORD that says so, and all else just as it was stored.
#include "base/cleanup.h"
#include "base/draft.h"
#include "base/file.h"
#include "base/progress.h"
#include "base/table.h"
#include "slim/slim.h"
#include "wheel/layout.h"
#include "wheel/record.h"
#include "wheel/rewrite.h"
#include "wheel/zip.h"

typedef struct {
  Slimmings members;
  ZipChanges changes;
  const char *record_name;
  Bytes record;
  bool is_signed;
} Contents;

static const char *unpack(ZipReader *zip, Bytes start) {
  const char *path = path_join(cleanup_temporary_folder(), path_name(zip->name));
  zip_save(zip, start, path);
  return path;
}

static void slim_member(Contents *contents, ZipReader *zip, Bytes start, const char *wheel,
                        const Settings *settings) {
  const char *path = unpack(zip, start);
  if (zip->error)
    return;
  Slimming member =
      slim_file((SlimTask){format("%s in %s", zip->name, wheel), path, path, true}, settings);
  member.name = xstrdup(zip->name);
  vec_push(&contents->members, member);
  if (member.outcome == SLIM_DONE)
    vec_push(&contents->changes, (ZipChange){member.name, path});
  else
    file_write(path, (Bytes){0});
}

// Gives why the wheel cannot be read, or NULL.
static const char *slim_members(Contents *contents, SlimTask task, const Settings *settings) {
  ZipReader zip;
  zip_open(&zip, task.source);
  Table names = {0};
  while (zip_next(&zip)) {
    Bytes start = zip_read(&zip);
    bool is_about_wheel = !text_matches(zip.name, "*/*/*");
    contents->is_signed |=
        is_about_wheel && text_matches(zip.name, "*.dist-info/RECORD.jws *.dist-info/RECORD.p7s");
    if (!table_add(&names, zip.name)) {
      zip.error = format("it has two members named %s", zip.name);
    } else if (is_about_wheel && text_ends(zip.name, ".dist-info/RECORD")) {
      contents->record_name = xstrdup(zip.name);
      contents->record = file_map(unpack(&zip, start));
    } else if (member_is_compiled(start)) {
      slim_member(contents, &zip, start, task.name, settings);
    }
  }
  zip_close(&zip);
  return zip.error;
}

// A wheel may have a library for each kind of GPU, so one that must stay stops nothing by itself.
static void gather_messages(Slimming *result, Slimmings members) {
  bool has_served = ANY(each, members, each->outcome >= SLIM_UNCHANGED);
  result->outcome = has_served ? SLIM_UNCHANGED : SLIM_NO_CODE;
  FOR_EACH (member, members) {
    if (member->outcome == SLIM_REFUSED && !has_served)
      result->outcome = SLIM_REFUSED;
    FOR_EACH (message, member->messages)
      message->severity = has_served ? NOTE : message->severity;
    vec_append(&result->messages, member->messages);
    result->forgone += member->forgone;
  }
  slimmings_note_nvidias(members, result->name, &result->messages);
}

// Gives why that cannot be done, or NULL.
static const char *add_new_record(Contents *contents) {
  if (contents->is_signed)
    return "it is signed, and the signature would no longer hold";
  if (!contents->record.data)
    return "it has no RECORD, so it is not a wheel";
  const char *text = bytes_to_string(contents->record);
  FOR_EACH (change, contents->changes) {
    text = record_update(text, change->member, change->path);
    if (!text)
      return format("its RECORD does not list %s", change->member);
  }
  const char *path = path_join(cleanup_temporary_folder(), "RECORD");
  file_write(path, bytes_of_string(text));
  vec_push(&contents->changes, (ZipChange){contents->record_name, path});
  return NULL;
}

static uint64_t size_of(const char *path) {
  Bytes bytes = file_map(path);
  file_unmap(bytes);
  return bytes.size;
}

static void write_wheel(Slimming *result, Contents *contents, SlimTask task) {
  const char *fault = add_new_record(contents);
  if (fault) {
    slimming_refuse(result, fault);
    return;
  }
  progress_show(text_printable(path_name(task.name)), "writing", 0, 0);
  Draft draft = draft_begin(task.target);
  fault = zip_rewrite(task.source, contents->changes, draft.path);
  progress_clear();
  if (fault) {
    draft_discard(draft);
    slimming_refuse(result, fault);
    return;
  }
  result->outcome = SLIM_DONE;
  result->after = size_of(draft.path);
  draft_commit(draft, task.source);
}

Slimming slim_wheel(SlimTask task, const Settings *settings) {
  Slimming result = {task.name, .before = size_of(task.source)};
  Contents contents = {0};
  const char *error = slim_members(&contents, task, settings);
  if (error)
    slimming_refuse(&result, error);
  else
    gather_messages(&result, contents.members);
  if (!error && contents.changes.count)
    write_wheel(&result, &contents, task);
  if (result.outcome == SLIM_NO_CODE && !task.is_found && !result.messages.count)
    message_add(&result.messages, NOTE, "%s has no fatbins to slim", task.name);
  if (result.outcome != SLIM_DONE)
    slimming_keep(&result, task);
  FOR_EACH (change, contents.changes)
    file_write(change->path, (Bytes){0});
  file_unmap(contents.record);
  return result;
}
