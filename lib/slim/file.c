// The file is only read. Its slim form is written beside the target and read back, and takes the
// target's name only if it passes that audit.
#include "base/file.h"
#include "base/draft.h"
#include "base/progress.h"
#include "emit/packer.h"
#include "format/ar_layout.h"
#include "format/cargo/audit.h"
#include "format/gpu/serve.h"
#include "format/gpu/writer.h"
#include "inspect/support.h"
#include "slim/slim.h"
#include "toolkit/family.h"
#include "wheel/layout.h"

#include <errno.h>

typedef struct {
  SlimTask task;
  const Settings *settings;
  Slimming result;
  Input *input;
  Cargo cargo;
  const Inventory *inventory;
} Slimmer;

// A module may yet be linked, by any toolkit, and IR is there for such a link.
static bool is_wanted(const Slimmer *slimmer, const Stowed *stowed, const Code *code) {
  Archs gpus = slimmer->settings->gpus;
  if (!gpus.count || (code->kind == CODE_LTO && code_may_supply(code, gpus)))
    return true;
  const Fatbin *fatbin = &stowed->fatbin;
  return ANY(gpu, gpus,
             code_is_chosen(fatbin, code, *gpu, slimmer->inventory->release) ||
                 (stowed->is_module && code_is_chosen(fatbin, code, *gpu, ANY_LATER_RELEASE)));
}

static bool refuse_for_lack_of_code(Slimmer *slimmer) {
  const Inventory *inventory = slimmer->inventory;
  Archs lacked = MAP_IF(Archs, gpu, slimmer->settings->gpus,
                        inventory_support(inventory, *gpu) == SUPPORT_NONE, *gpu);
  if (!lacked.count)
    return false;
  const Batch *batch = FIND(each, batches_that_count(inventory),
                            batch_support(inventory, each, lacked.at[0]) == SUPPORT_NONE);
  const char *names = strings_summary(archs_names(lacked));
  Message *message = slimming_refuse(
      &slimmer->result, format("it has kernels with no code for %s, only for %s", names,
                               batch && *batch->forms ? batch->forms : "other GPUs"));
  message_line(message, "fix: compile it for %s, or take that out of the gpus setting", names);
  return true;
}

// Says how much code for other GPUs has to stay.
static Refits choose_refits(Slimmer *slimmer) {
  Refits refits = {0};
  uint64_t pinned = 0, beside_unknown = 0;
  FOR_EACH (stowed, cargo_fatbins(&slimmer->cargo)) {
    Codes unwanted =
        MAP_IF(Codes, code, stowed->fatbin.codes, !is_wanted(slimmer, stowed, code), code);
    FOR_EACH (code, unwanted) {
      if (stowed->is_pinned)
        pinned += code_stored_size(code);
      else if (stowed->fatbin.has_unknown)
        beside_unknown += code_stored_size(code);
    }
    if (!stowed->is_pinned)
      vec_push(&refits, (Refit){stowed, fatbin_removals(&stowed->fatbin, unwanted)});
    free(unwanted.at);
  }
  if (pinned)
    message_add(
        &slimmer->result.messages, NOTE,
        "%s keeps %s of code for other GPUs, which it finds in a way that cannot be adjusted",
        slimmer->task.name, text_size(pinned));
  if (beside_unknown)
    message_add(
        &slimmer->result.messages, NOTE,
        "%s keeps %s of code for other GPUs, beside code of a kind that cudald does not know",
        slimmer->task.name, text_size(beside_unknown));
  return refits;
}

// Gives what is amiss with the draft, or NULL.
static const char *audit(const Slimmer *slimmer, Draft draft) {
  const Settings *settings = slimmer->settings;
  Bytes bytes = file_map(draft.path);
  const char *fault =
      cargo_audit(&slimmer->cargo, bytes,
                  (AuditScope){settings->gpus, slimmer->inventory->release, settings->jobs});
  file_unmap(bytes);
  if (input_has_changed(slimmer->input))
    return "it changed while cudald was reading it";
  return fault ? format("its slim form did not pass the check: %s", fault) : NULL;
}

static void write_slim(Slimmer *slimmer, Rewritten rewritten) {
  Slimming *result = &slimmer->result;
  Draft draft = draft_begin(slimmer->task.target);
  draft_fill(draft, rewritten.bytes);
  const char *fault = audit(slimmer, draft);
  if (fault) {
    draft_discard(draft);
    slimming_refuse(result, fault);
    return;
  }
  draft_commit(draft, slimmer->task.source);
  result->outcome = SLIM_DONE;
  result->after = rope_size(rewritten.bytes);
  result->zeroed = rewritten.zeroed;
}

static void slim_code(Slimmer *slimmer) {
  Slimming *result = &slimmer->result;
  const char *title = text_printable(path_name(result->name));
  Packer packer = {slimmer->settings, slimmer->inventory->release, .title = title};
  Refits refits = choose_refits(slimmer);
  packer_run(&packer, refits);
  result->forgone = packer.forgone;
  result->outcome = SLIM_UNCHANGED;
  if (!ANY(refit, refits, refit->stowed->replacement.count))
    return;
  progress_show(title, "writing", 0, 0);
  Rewritten rewritten = cargo_rewrite(&slimmer->cargo);
  if (rewritten.obstacle)
    slimming_refuse(result, rewritten.obstacle);
  else
    write_slim(slimmer, rewritten);
}

// A folder may hold anything, and a file that cannot be read matters only if it has GPU code.
static void judge_without_code(Slimmer *slimmer) {
  const Cargo *cargo = &slimmer->cargo;
  bool is_compiled = member_is_compiled(cargo->file);
  if (is_compiled && cargo->obstacle && (!slimmer->task.is_found || fatbin_may_be_in(cargo->file)))
    slimming_refuse(&slimmer->result, cargo->obstacle);
  else if (slimmer->task.is_found)
    return;
  else if (is_compiled)
    message_add(&slimmer->result.messages, NOTE, "%s has no fatbins to slim", slimmer->task.name);
  else if (bytes_start_with(cargo->file, THIN_MAGIC))
    slimming_refuse(&slimmer->result,
                    "it is a thin archive, so its code is in the files that it names");
  else
    slimming_refuse(&slimmer->result,
                    "it is not a program, a library, an object, an archive or a wheel");
}

static void slim_cargo(Slimmer *slimmer) {
  const Inventory *inventory = slimmer->inventory = inventory_read(slimmer->input);
  const char *obstacle = inventory->damage ? inventory->damage : slimmer->cargo.obstacle;
  if (inventory->family && slimmer->task.is_found)
    slimmer->result.outcome = SLIM_NVIDIAS;
  else if (obstacle)
    slimming_refuse(&slimmer->result, obstacle);
  else if (!refuse_for_lack_of_code(slimmer))
    slim_code(slimmer);
}

Slimming slim_file(SlimTask task, const Settings *settings) {
  Slimmer slimmer = {task, settings, .result.name = task.name};
  slimmer.input = input_open_again(task.source);
  Bytes bytes = file_map(task.source);
  if (!bytes.data || !slimmer.input) {
    slimming_refuse(&slimmer.result, format("it cannot be read: %s", strerror(errno)));
    return slimmer.result;
  }
  slimmer.result.before = bytes.size;
  slimmer.cargo = cargo_read(bytes);
  if (slimmer.cargo.holds.count) {
    progress_show(text_printable(path_name(task.name)), "reading", 0, 0);
    slim_cargo(&slimmer);
    progress_clear();
  } else {
    judge_without_code(&slimmer);
  }
  cargo_free(&slimmer.cargo);
  file_unmap(bytes);
  if (slimmer.result.outcome != SLIM_DONE)
    slimming_keep(&slimmer.result, task);
  return slimmer.result;
}
