// --slim: takes out of finished files the GPU code that will not be used, and compresses the rest.
#include "slim/slim.h"

#include "base/file.h"
#include "emit/packer.h"
#include "verbs/verbs.h"

typedef struct {
  Settings settings;
  Slimmings done;
} Slimmer;

static void slim_one(Slimmer *slimmer, SlimTask task) {
  bool is_wheel = task.is_found ? text_ends(task.source, ".whl") : path_is_wheel(task.source);
  Slimming slimming = (is_wheel ? slim_wheel : slim_file)(task, &slimmer->settings);
  messages_print(slimming.messages);
  if (slimming.zeroed > slimming.after / 100)
    note("%s has no program header to spare, so %s of it are now zeros, which only a compressed "
         "package makes small",
         task.name, text_size(slimming.zeroed));
  if (slimming.outcome != SLIM_NO_CODE)
    vec_push(&slimmer->done, slimming);
}

static void slim_folder(Slimmer *slimmer, const char *folder) {
  Slimmer own = {.settings = slimmer->settings};
  FOR_EACH (path, path_walk(folder, SIZE_MAX))
    slim_one(&own, (SlimTask){path, path, path, .is_found = true});
  Messages notes = {0};
  if (!own.done.count)
    message_add(&notes, NOTE, "nothing in %s has fatbins to slim", folder);
  slimmings_note_nvidias(own.done, folder, &notes);
  messages_print(notes);
  vec_append(&slimmer->done, own.done);
}

static void print_row(uint64_t before, uint64_t after, const char *name) {
  printf("%10s  %10s  %3.0f%%  %s\n", text_size(before), text_size(after),
         100.0 * (double)after / (double)before, text_printable(name));
}

static void print_table(const Slimmer *slimmer) {
  Slimmings rows = MAP_IF(Slimmings, each, slimmer->done, each->outcome >= SLIM_UNCHANGED, *each);
  if (rows.count)
    printf("%10s  %10s\n", "before", "after");
  Slimming all = {0};
  FOR_EACH (row, rows) {
    print_row(row->before, row->after, row->name);
    all.before += row->before;
    all.after += row->after;
    all.forgone += row->forgone;
  }
  if (rows.count > 1)
    print_row(all.before, all.after, "in all");
  fflush(stdout);
  packer_advise(all.forgone, rows.count == 1 ? rows.at[0].name : "them");
}

// Takes -o and its value out of the words.
static const char *take_output(Strings *words) {
  Strings paths = {0};
  const char *output = NULL;
  for (size_t i = 0; i < words->count; i++) {
    if (!text_equal(words->at[i], "-o"))
      vec_push(&paths, words->at[i]);
    else if (output || i + 1 == words->count)
      fatal("-o takes one file or folder");
    else
      output = words->at[++i];
  }
  *words = paths;
  return output;
}

static void check_output(const char *output, Strings paths) {
  const char *folder = FIND(path, paths, file_is_folder(path));
  if (folder) {
    Message *message = message_add(NULL, ERROR, "-o cannot be used with the folder %s", folder);
    message_line(message, "fix: copy the folder, and slim the copy");
    message_exit(message);
  }
  if (!file_is_folder(output) && (paths.count > 1 || text_ends(output, "/")))
    fatal("-o names %s, which is not a folder", output);
  Table names = {0};
  FOR_EACH (path, paths)
    if (!table_add(&names, path_name(path)))
      fatal("two files would be written to %s", path_join(output, path_name(path)));
}

int verb_slim(Strings paths) {
  const char *output = take_output(&paths);
  Slimmer slimmer = {.settings = settings_read()};
  if (!paths.count || (!slimmer.settings.gpus.count && !slimmer.settings.compress))
    fatal(
        "--slim needs a file, and --gpus or --compress, as in cudald --slim --gpus=sm_90 libk.so");
  // It may be a misspelt setting, without which the files would lose code that is wanted.
  FOR_EACH (path, paths)
    if (!file_is_regular(path) && !file_is_folder(path))
      fatal("cannot slim %s: there is no regular file or folder of that name", path);
  if (output)
    check_output(output, paths);
  FOR_EACH (path, paths) {
    const char *target = output ? output : path;
    if (file_is_folder(path))
      slim_folder(&slimmer, path);
    else
      slim_one(&slimmer,
               (SlimTask){path, path,
                          .target = file_is_folder(target) ? path_join(target, path_name(path))
                                                           : target});
  }
  print_table(&slimmer);
  return ANY(each, slimmer.done, each->outcome == SLIM_REFUSED);
}
