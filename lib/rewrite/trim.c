// To leave dead code out, the linker gets copies of the files without it. This decides which files
// can be copied and are worth it, and emit/trim.c makes the copies.
#include "base/file.h"
#include "base/parallel.h"
#include "format/cargo/cargo.h"
#include "format/thin.h"
#include "rewrite/dead_code.h"
#include "rewrite/rewrites.h"

// Unless the user has asked for it, nothing is copied to save less than this fraction of its size.
enum { LEAST_FRACTION = 256 };

// Why some dead code must stay.
typedef struct {
  const char *reason; // what is so of the files
  const char *fix;    // NULL if the only one is to compile for fewer GPUs
} Obstacle;

enum { HOST_LTO, UNKNOWN_ENTRY, ODD_SECTION, ODD_ARCHIVE, OBSTACLES };

static const Obstacle obstacles[OBSTACLES] = {
    [HOST_LTO] = {"under host LTO, the linker takes the GPU code from the compiler's IR",
                  "compile the .cu files with -Xcompiler -fno-lto"},
    [UNKNOWN_ENTRY] = {"it lies beside code of a kind that cudald does not know", NULL},
    [ODD_SECTION] = {"its section is referred to in a way that cudald cannot adjust", NULL},
    [ODD_ARCHIVE] = {"the archive is not in GNU's format", "make it again with GNU ar"},
};

// An object or an archive that the line names.
typedef struct {
  uint64_t dead_bytes, copied_bytes;
  bool has_checked_format, has_odd_format;
} Holder;

typedef struct {
  const Plan *plan;
  Table holders;              // by `input_identity`
  Strings stopped[OBSTACLES]; // the objects that each obstacle stands in the way of
} Trimming;

static const Input *file_of(const Input *object) {
  return object->archive ? object->archive : object;
}

static Holder *holder_of(Trimming *trimming, const Input *object) {
  char *key = input_identity(file_of(object));
  Holder *holder = table_obtain(&trimming->holders, key, sizeof *holder);
  free(key);
  return holder;
}

static void warn(Plan *plan, const char *files, const char *reason, const char *fix) {
  Archs gpus = plan->settings->gpus;
  if (!gpus.count) {
    if (plan->settings->compress && reason != obstacles[UNKNOWN_ENTRY].reason)
      message_line(plan_warn(plan, WARN_KEPT_GPU_CODE, "did not compress the GPU code%s%s",
                             files ? " in " : "", files ? files : ""),
                   "%s", reason);
    return;
  }
  Message *message = plan_warn(plan, WARN_KEPT_GPU_CODE, "kept the code for other GPUs%s%s",
                               files ? " in " : "", files ? files : "");
  message_line(message, "%s", reason);
  message_line(message, "fix: %s",
               fix ? fix : format("compile for %s alone", strings_summary(archs_names(gpus))));
}

static bool is_in_odd_archive(Trimming *trimming, const Input *object) {
  Holder *holder = holder_of(trimming, object);
  if (object->archive && !holder->has_checked_format) {
    Bytes bytes = file_map(object->archive->path);
    holder->has_odd_format = !thin_can_stand_for(bytes);
    holder->has_checked_format = true;
    file_unmap(bytes);
  }
  return holder->has_odd_format;
}

typedef struct {
  DeadCodes dead;
  bool *can_be_cut;
} CutCheck;

static void check_cuts(void *context, size_t at) {
  CutCheck *check = context;
  Mapping mapping = input_map(check->dead.at[at].object);
  Cargo cargo = cargo_read(mapping.bytes);
  check->can_be_cut[at] = !cargo.obstacle;
  cargo_free(&cargo);
  file_unmap(mapping.file);
}

static Trims find_possible(Trimming *trimming, DeadCodes dead) {
  const Plan *plan = trimming->plan;
  CutCheck check = {dead, XCNEWVEC(bool, dead.count + 1)};
  uint64_t host_bytes = 0;
  FOR_EACH (each, dead)
    host_bytes += each->object->size - each->object->cuda->size;
  parallel_run((Work){dead.count, host_bytes, check_cuts, .context = &check}, plan->settings->jobs);

  Inputs stand_ins = MAP_IF(Inputs, item, plan->line.items, item->stand_in, item->stand_in);
  Trims trims = {0};
  for (size_t i = 0; i < dead.count; i++) {
    Input *object = dead.at[i].object;
    Trim trim = {object, dead.at[i].cuts, vec_contains(stand_ins, object)};
    if (dead.at[i].has_more)
      vec_push(&trimming->stopped[UNKNOWN_ENTRY], object->name);
    if (!trim.cuts.count && !dead.at[i].is_compressed)
      continue;
    if (object->is_lto)
      vec_push(&trimming->stopped[HOST_LTO], object->name);
    else if (!check.can_be_cut[i])
      vec_push(&trimming->stopped[ODD_SECTION], object->name);
    else if (!trim.is_stand_in && is_in_odd_archive(trimming, object))
      vec_push(&trimming->stopped[ODD_ARCHIVE], object->name);
    else
      vec_push(&trims, trim);
  }
  free(check.can_be_cut);
  return trims;
}

static uint64_t bytes_cut_by(const Trim *trim) {
  uint64_t bytes = 0;
  FOR_EACH (cut, trim->cuts)
    FOR_EACH (removal, cut->removals)
      bytes += removal->size;
  return bytes;
}

// Most linkers need a copy of every member that they take from an archive, once one is copied.
static Trims find_worthwhile(Trimming *trimming, Trims trims) {
  const Plan *plan = trimming->plan;
  bool copies_all = !flavor_reads_inside_archives(plan->facts->flavor);
  FOR_EACH (trim, trims) {
    Holder *holder = holder_of(trimming, trim->input);
    holder->dead_bytes += bytes_cut_by(trim);
    if (!copies_all || !trim->input->offset)
      holder->copied_bytes += trim->input->size;
  }
  FOR_EACH (object, plan->resolution->objects)
    if (copies_all && object->offset)
      holder_of(trimming, object)->copied_bytes += object->size;
  Trims kept = {0};
  FOR_EACH (trim, trims) {
    const Holder *holder = holder_of(trimming, trim->input);
    if (trim->is_stand_in || holder->dead_bytes >= holder->copied_bytes / LEAST_FRACTION)
      vec_push(&kept, *trim);
  }
  return kept;
}

// A copy can take the place only of a file that the line itself names.
static const Source *find_named_by_script(const Plan *plan) {
  Table trimmed = {0};
  FOR_EACH (trim, plan->trims)
    table_add(&trimmed, file_of(trim->input)->path);
  const Source *source = FIND(each, plan->resolution->sources.list,
                              each->is_from_script && !each->is_startup && each->input &&
                                  each->input->path && table_has(&trimmed, each->input->path));
  table_free(&trimmed);
  return source;
}

// An object that is nothing but IR does not even show which GPUs its code is for.
static bool hides_gpu_code(const Input *object) {
  return object->is_lto && !object->cuda &&
         symbols_find(object->symbols, name_of("__cudaRegisterFatBinary"));
}

// Such a script may pick sections by the paths of their files.
static const ScriptPiece *find_full_script(const Plan *plan) {
  return FIND(each, plan->resolution->sources.script_pieces, each->script->script.does_more);
}

static uint64_t bytes_of(Trims trims) {
  uint64_t bytes = 0;
  FOR_EACH (trim, trims)
    bytes += bytes_cut_by(trim);
  return bytes;
}

uint64_t trim_on_offer(const Plan *plan) {
  if (!plan_is_finished(plan) || plan->settings->device_link != DEVICE_LINK_ON ||
      plan->settings->gpus.count || plan->settings->compress || find_full_script(plan))
    return 0;
  Trimming trimming = {.plan = plan};
  Trims trims = find_worthwhile(&trimming, find_possible(&trimming, dead_code_find(plan, true)));
  return bytes_of(trims) > bytes_of(plan->trims) ? bytes_of(trims) - bytes_of(plan->trims) : 0;
}

void rewrite_trim(Plan *plan) {
  bool is_asked_for = plan->settings->gpus.count || plan->settings->compress;
  bool counts_prelinked = plan->settings->device_link == DEVICE_LINK_ALWAYS;
  if (!(plan->device.modules.count || is_asked_for || counts_prelinked) ||
      plan->facts->copy_failure)
    return;
  DeadCodes dead = dead_code_find(plan, counts_prelinked);
  const ScriptPiece *piece = find_full_script(plan);
  if (piece && dead.count) {
    warn(plan, NULL,
         format("to change it takes copies of the inputs, and %s may depend on their paths",
                piece->script->name),
         NULL);
    return;
  }

  Trimming trimming = {.plan = plan};
  trimming.stopped[HOST_LTO] =
      inputs_names(FILTER(each, plan->resolution->objects, hides_gpu_code(each)));
  Trims possible = find_possible(&trimming, dead);
  plan->trims = is_asked_for ? possible : find_worthwhile(&trimming, possible);
  for (size_t i = 0; i < OBSTACLES; i++)
    if (trimming.stopped[i].count)
      warn(plan, strings_summary(trimming.stopped[i]), obstacles[i].reason, obstacles[i].fix);
  for (const Source *source; (source = find_named_by_script(plan)); plan_resolve(plan)) {
    Item *item = item_of_source(source);
    plan_replace_source(plan, source, (Items){&item, 1, 1});
  }
}
