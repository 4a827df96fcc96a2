// The order in which a linker takes members is that of their constructors, and decides which weak
// definition wins. So a copy of a member must stand just where the member did. The archive gives
// way to a thin one with the same members and index, in which that member's file is the copy.
//
// For GNU ld, the other members stay where they are, inside the original. No other linker can read
// them there. Those get a copy of each member that the link takes, and then the original as well,
// in case they want one more than cudald has foreseen.
#include "emit/trim.h"

#include "base/file.h"
#include "base/parallel.h"
#include "format/thin.h"

#include <errno.h>
#include <sys/param.h>

// An object or a member that the link takes.
typedef struct {
  const Input *input;
  const Trim *trim; // or NULL
  const char *copy; // once it has been named
  // While that is being written.
  Mapping mapping;
  Cargo cargo;
  int error;
} Piece;

typedef VEC(Piece *) Pieces;

// An object or an archive that the line names, and that has code to lose.
typedef struct {
  const char *replacement; // once it has been named
  bool lacks_members;      // so the file itself must follow it
} Holder;

typedef struct {
  const Plan *plan;
  MadeFiles *files;
  Table pieces, holders; // by `key_of`, so that each spelling of a path leads to the one copy
  Table aliases;         // of the archives that members stay inside
  Holder *current;       // whose thin archive is being written
  Pieces unwritten;
} Trimmer;

static const char *key_of(const char *path, uint64_t offset) {
  const Input *file = input_open(path);
  return format("%s+%ju", file ? input_identity(file) : "", (uintmax_t)offset);
}

static Piece *piece_of(Trimmer *trimmer, const Input *input) {
  Piece *piece = table_obtain(&trimmer->pieces, key_of(input->path, input->offset), sizeof *piece);
  piece->input = input;
  return piece;
}

static bool reads_inside_archives(const Trimmer *trimmer) {
  return flavor_reads_inside_archives(trimmer->plan->facts->flavor);
}

static bool needs_copy(const Trimmer *trimmer, const Piece *piece) {
  return piece->trim || (piece->input->offset && !reads_inside_archives(trimmer));
}

static void gather(Trimmer *trimmer) {
  FOR_EACH (object, trimmer->plan->resolution->objects)
    if (object->path)
      piece_of(trimmer, object);
  FOR_EACH (trim, trimmer->plan->trims) {
    piece_of(trimmer, trim->input)->trim = trim;
    const Input *file = trim->input->archive ? trim->input->archive : trim->input;
    if (!trim->is_stand_in)
      table_obtain(&trimmer->holders, key_of(file->path, 0), sizeof(Holder));
  }
}

static const char *copy_of(Trimmer *trimmer, Piece *piece) {
  const Input *input = piece->input;
  if (!piece->copy) {
    piece->copy =
        files_add(trimmer->files, input->archive ? input->member_name : input->path, input);
    vec_push(&trimmer->unwritten, piece);
  }
  return piece->copy;
}

// By way of this link, the linker's messages and its map come to have the user's name for the file.
static const char *alias_of(Trimmer *trimmer, const char *path) {
  const char *alias = table_get(&trimmer->aliases, path);
  if (!alias) {
    alias = files_add(trimmer->files, path, input_open(path));
    file_link(path, alias);
    table_set(&trimmer->aliases, path, alias);
  }
  return alias;
}

static MemberPlace move_member(MemberPlace place, void *context) {
  Trimmer *trimmer = context;
  Piece *piece = table_get(&trimmer->pieces, key_of(place.path, place.offset));
  if (piece && needs_copy(trimmer, piece))
    return (MemberPlace){copy_of(trimmer, piece), 0};
  if (!place.offset || !input_open(place.path))
    return (MemberPlace){path_absolute(place.path), place.offset};
  if (reads_inside_archives(trimmer))
    return (MemberPlace){alias_of(trimmer, place.path), place.offset};
  trimmer->current->lacks_members = true;
  return (MemberPlace){0};
}

static const char *write_thin_archive(Trimmer *trimmer, const Input *archive) {
  Bytes bytes = file_map(archive->path);
  if (!thin_can_stand_for(bytes))
    fatal("%s changed during the link", archive->name);
  const char *path = files_add(trimmer->files, archive->path, archive);
  thin_write(path, bytes, archive->path, move_member, trimmer);
  file_unmap(bytes);
  return path;
}

// NULL if the file itself will do.
static const Holder *replace(Trimmer *trimmer, const Input *file) {
  Holder *holder = table_get(&trimmer->holders, key_of(file->path, 0));
  if (!holder || holder->replacement)
    return holder;
  trimmer->current = holder;
  holder->replacement = file->kind == INPUT_ARCHIVE ? write_thin_archive(trimmer, file)
                                                    : copy_of(trimmer, piece_of(trimmer, file));
  return holder;
}

static void add_refits(Refits *refits, const Cargo *cargo, const Trim *trim) {
  FOR_EACH (stowed, cargo_fatbins(cargo)) {
    const Cut *cut = FIND(each, trim->cuts, each->fatbin == stowed->fatbin.offset);
    vec_push(refits, (Refit){stowed, cut ? cut->removals : (Splices){0}});
  }
}

static void open_piece(void *pieces, size_t at) {
  Piece *piece = ((Piece **)pieces)[at];
  piece->mapping = input_map(piece->input);
  piece->cargo =
      piece->trim ? cargo_read(piece->mapping.bytes) : (Cargo){.file = piece->mapping.bytes};
}

static void write_piece(void *pieces, size_t at) {
  Piece *piece = ((Piece **)pieces)[at];
  errno = EIO;
  Rope bytes = piece->mapping.bytes.data ? cargo_rewrite(&piece->cargo).bytes : (Rope){0};
  if (!bytes.count || !file_fill(piece->copy, bytes))
    piece->error = errno;
  free(bytes.at);
  cargo_free(&piece->cargo);
  file_unmap(piece->mapping.file);
}

static void write_some(Packer *packer, Pieces pieces) {
  uint64_t bytes = 0;
  FOR_EACH (piece, pieces)
    bytes += piece->input->size;
  parallel_run((Work){pieces.count, bytes, open_piece, .context = pieces.at},
               packer->settings->jobs);
  Refits refits = {0};
  FOR_EACH (piece, pieces)
    if (piece->trim && !piece->cargo.obstacle)
      add_refits(&refits, &piece->cargo, piece->trim);
  packer_run(packer, refits);
  free(refits.at);
  parallel_run((Work){pieces.count, bytes, write_piece, .context = pieces.at},
               packer->settings->jobs);
}

// The files are made first, so that none can appear while a signal's clean-up removes the folder.
// Mapped pages count as memory, so only enough pieces to keep the cores busy are open at a time.
static void write_copies(const Trimmer *trimmer, Packer *packer) {
  enum { MOST_OPEN = 1024 };
  const uint64_t most_bytes = packer->settings->compress ? 1 << 30 : 64 << 20;
  FOR_EACH (piece, trimmer->unwritten)
    file_write(piece->copy, (Bytes){0});
  Pieces some = {0};
  uint64_t bytes = 0;
  FOR_EACH (piece, trimmer->unwritten) {
    vec_push(&some, piece);
    bytes += piece->input->size;
    if (some.count == MOST_OPEN || bytes >= most_bytes || piece == vec_last(trimmer->unwritten)) {
      write_some(packer, some);
      some.count = bytes = 0;
    }
  }
  FOR_EACH (piece, trimmer->unwritten) {
    if (input_has_changed(piece->input))
      fatal("%s changed during the link", piece->input->name);
    errno = piece->error;
    if (errno)
      file_fail_to_write(piece->copy);
  }
}

static void add_items(Items *items, Item *item, const Holder *holder) {
  if (!holder) {
    vec_push(items, item);
    return;
  }
  vec_push(items, item_file(holder->replacement, item->state));
  vec_last(*items)->leading_options = item->leading_options;
  if (holder->lacks_members && !item->state.whole_archive) {
    vec_push(items, XDUP(Item, item));
    vec_last(*items)->leading_options = (Strings){0};
  }
}

Plan trim_inputs(const Plan *plan, Packer *packer, MadeFiles *files) {
  Trimmer trimmer = {plan, .files = files};
  gather(&trimmer);
  Plan trimmed = *plan;
  trimmed.line.items = (Items){0};
  const Source *source = plan->resolution->sources.list.at;
  const Source *end = source + plan->resolution->sources.list.count;
  FOR_EACH (item, plan->line.items) {
    const Holder *holder = NULL;
    for (; source < end && source->item == item; source++)
      if (source->input && !source->is_from_script && !item->stand_in && !source->state.format)
        holder = replace(&trimmer, source->input);
    add_items(&trimmed.line.items, item, holder);
  }
  write_copies(&trimmer, packer);
  return trimmed;
}

Bytes trim_bytes(const Plan *plan, Packer *packer, const Input *input, Bytes bytes) {
  const Trim *trim = FIND(each, plan->trims, each->input == input);
  if (!trim)
    return bytes;
  Cargo cargo = cargo_read(bytes);
  Refits refits = {0};
  if (!cargo.obstacle)
    add_refits(&refits, &cargo, trim);
  packer_run(packer, refits);
  Rope trimmed = cargo_rewrite(&cargo).bytes;
  return trimmed.count ? rope_flatten(trimmed) : bytes;
}

Images trim_images(Packer *packer, Images images) {
  if (!packer->settings->compress)
    return images;
  Stowed *stowed = XCNEWVEC(Stowed, images.count + 1);
  Refits refits = {0};
  for (size_t i = 0; i < images.count; i++) {
    stowed[i].bytes = images.at[i].bytes;
    if (fatbin_parse(&stowed[i].fatbin, stowed[i].bytes))
      vec_push(&refits, (Refit){.stowed = &stowed[i]});
  }
  packer_run(packer, refits);
  Images packed = {0};
  for (size_t i = 0; i < images.count; i++)
    vec_push(&packed, (Image){images.at[i].modules, stowed[i].replacement.count
                                                        ? rope_flatten(stowed[i].replacement)
                                                        : stowed[i].bytes});
  return packed;
}

Packer packer_for(const Plan *plan) {
  Packer packer = {.settings = plan->settings};
  if (!plan->settings->compress || !plan->resolution)
    return packer;
  packer.title = text_printable(path_name(plan->line.output));
  FOR_EACH (object, FILTER(each, plan->resolution->objects, each->cuda)) {
    Release release = cuda_release(object);
    packer.release = MAX(packer.release, release);
  }
  return packer;
}
