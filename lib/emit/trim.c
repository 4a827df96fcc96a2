// An archive is copied whole, with each member in its place, so the linker takes from the copy just
// what it would have taken from the original. A thin archive's copy names the copies of its files.
#include "emit/trim.h"

#include "base/cleanup.h"
#include "base/file.h"
#include "base/parallel.h"
#include "format/ar.h"

#include <errno.h>
#include <sys/statvfs.h>

// Unless the user has asked for it, a file is not copied for less than this part of its size.
enum { LEAST_SHARE = 256 };

typedef struct {
  Trims trims;
  uint64_t dead; // bytes
  const Input *file;
  const char *copy; // once it has been named
  bool has_changed;
  int error; // in writing the copy
} Holder;

typedef struct {
  const Plan *plan;
  MadeFiles *files;
  NameMap holders;   // by `key_of`, so that each spelling of a path leads to the one copy
  const Input *thin; // the archive that is being copied
  VEC(Holder *) unwritten;
  uint64_t unwritten_size;
} Trimmer;

static Name key_of(const Input *file) {
  return name_of(format("%ju:%ju", (uintmax_t)file->device, (uintmax_t)file->inode));
}

static Holder *holder_of(Trimmer *trimmer, const Input *file) {
  return name_map_obtain(&trimmer->holders, key_of(file), sizeof(Holder));
}

// The copies must never be what keeps a link from working, so they leave it as much room again.
static bool is_worth_copying(const Trimmer *trimmer, const Holder *holder, const Input *file) {
  struct statvfs disk;
  return trimmer->plan->settings->gpus.count ||
         (holder->dead >= file->size / LEAST_SHARE && statvfs(cleanup_temporary(""), &disk) == 0 &&
          trimmer->unwritten_size + file->size < disk.f_bavail * disk.f_frsize / 2);
}

static void write_copy(void *holders, size_t piece) {
  Holder *holder = ((Holder **)holders)[piece];
  Bytes bytes = file_map(holder->file->path);
  holder->has_changed = !bytes.size || bytes.size != holder->file->size;
  uint8_t *data = holder->has_changed ? NULL : file_make_private(bytes);
  FOR_EACH (trim, data ? holder->trims : (Trims){0})
    if (bytes_slice(bytes, trim->input->offset, trim->input->size).data)
      cuts_apply(trim->cuts, data + trim->input->offset, trim->input->size);
  holder->error = data && file_fill(holder->copy, bytes) ? 0 : errno;
  file_unmap(bytes);
}

// The files are made first, so that none can appear while a signal's clean-up removes the folder.
static void write_copies(const Trimmer *trimmer) {
  FOR_EACH (holder, trimmer->unwritten)
    file_write(holder->copy, (Bytes){0});
  parallel_run((Work){trimmer->unwritten.count, trimmer->unwritten_size, write_copy, NULL,
                      trimmer->unwritten.at},
               trimmer->plan->settings->jobs);
  FOR_EACH (holder, trimmer->unwritten) {
    if (holder->has_changed)
      fatal("%s changed during the link", holder->file->name);
    errno = holder->error;
    if (errno)
      file_fail_to_write(holder->copy);
  }
}

static const char *copy_of(Trimmer *trimmer, const Input *file);

static const char *rename_member(const char *name, void *context) {
  Trimmer *trimmer = context;
  const char *folder = path_folder(trimmer->thin->path);
  const char *path = *name == '/' || text_equal(folder, ".") ? name : path_join(folder, name);
  const Input *file = input_open(path);
  const char *copy = file && !file->is_thin ? copy_of(trimmer, file) : NULL;
  return copy ? copy : path_absolute(path);
}

// NULL if the file itself will do.
static const char *copy_of(Trimmer *trimmer, const Input *file) {
  Holder *holder = name_map_get(&trimmer->holders, key_of(file));
  if (!holder || holder->copy || (!file->is_thin && !is_worth_copying(trimmer, holder, file)))
    return holder ? holder->copy : NULL;
  holder->copy = files_add(trimmer->files, file->path, file);
  if (file->is_thin) {
    trimmer->thin = file;
    ar_write_thin(holder->copy, file_map(file->path), rename_member, trimmer);
  } else {
    holder->file = file;
    vec_push(&trimmer->unwritten, holder);
    trimmer->unwritten_size += file->size;
  }
  return holder->copy;
}

static void gather(Trimmer *trimmer, const Trim *trim) {
  const Input *file = input_open(trim->input->path), *archive = trim->input->archive;
  if (!file)
    fatal("%s changed during the link", trim->input->name);
  Holder *holder = holder_of(trimmer, file);
  vec_push(&holder->trims, *trim);
  FOR_EACH (cut, trim->cuts)
    holder->dead += cut->end - cut->start;
  if (archive && archive->is_thin)
    holder_of(trimmer, archive);
}

Plan trim_inputs(const Plan *plan, MadeFiles *files) {
  Trimmer trimmer = {plan, .files = files};
  FOR_EACH (trim, plan->trims)
    gather(&trimmer, trim);
  Plan trimmed = *plan;
  trimmed.line.items = (Items){0};
  const Source *source = plan->resolution->sources.list.at;
  const Source *end = source + plan->resolution->sources.list.count;
  FOR_EACH (item, plan->line.items) {
    const char *copy = NULL;
    for (; source < end && source->item == item; source++)
      if (source->input && !source->is_from_script && !item->stand_in && !source->state.format)
        copy = copy_of(&trimmer, source->input);
    vec_push(&trimmed.line.items, copy ? item_file(copy, item->state) : item);
    vec_last(trimmed.line.items)->leading_options = item->leading_options;
  }
  write_copies(&trimmer);
  return trimmed;
}

void trim_mapped(const Plan *plan, const Input *input, Mapping mapping) {
  const Trim *trim = FIND(each, plan->trims, each->input == input);
  uint8_t *data = trim ? file_make_private(mapping.file) : NULL;
  if (data)
    cuts_apply(trim->cuts, data + input->offset, input->size);
  else if (trim)
    fatal("cannot change a copy of %s: %s", input->name, strerror(errno));
}
