// The host link. The plan rests on a model of the real linker, and what a run of that linker shows
// beyond the model is a new fact.
#include "link/steps.h"

#include <sys/wait.h>

// The output lists its modules, and so says which members with GPU code the linker took.
static bool learn_members(Link *link, Output output) {
  Corrections *corrections = &link->facts.corrections;
  size_t known = corrections->wanted.count + corrections->skipped.count;
  FOR_EACH (name, output_unforeseen(link->attempt.plan, &output))
    names_add_once(&corrections->wanted, name);
  FOR_EACH (module, output.absent)
    if (!vec_contains(corrections->skipped, module->input))
      vec_push(&corrections->skipped, module->input);
  return corrections->wanted.count + corrections->skipped.count > known;
}

// Whoever loads the output may use what it exports, so neither pruning nor a split may assume that
// nothing else names it. There are more ways to export a name than cudald can read from a line.
static bool learn_exports(Link *link) {
  const Plan *plan = link->attempt.plan;
  const DeviceLink *device = &plan->device_link;
  bool has_assumed =
      !plan_exports_names(plan) && (!device->why_unpruned || device->images.count > 1);
  if (!has_assumed)
    return false;
  link->facts.exported_entity = output_exported_entity(plan, &link->attempt.output);
  return link->facts.exported_entity;
}

// GNU ld and gold quote an undefined name. lld and mold put it after a colon. A name with a version
// can come only from the library that it was taken from.
static Names undefined_in(const char *log) {
  static const char *const leads[] = {"undefined reference to ", "undefined symbol: "};
  Names names = {0};
  for (size_t i = 0; i < COUNT_OF(leads); i++) {
    for (const char *at = log; (at = strstr(at, leads[i]));) {
      at += strlen(leads[i]);
      at += text_starts(at, "symbol ") ? strlen("symbol ") : 0;
      at += strspn(at, "`'");
      size_t length = strcspn(at, "'@\n");
      if (at[length] != '@' && !text_starts(at + length, "', version"))
        vec_push(&names, name_of_bytes((Bytes){(const uint8_t *)at, length}));
    }
  }
  return names;
}

// Linkers differ in which requests to leave a name undefined they honour, and for which names.
static bool learn_refused_names(Link *link, const char *log) {
  if (link->facts.line->may_be_undefined.only_warns)
    return false;
  bool is_news = false;
  FOR_EACH (name, undefined_in(log))
    if (plan_allows_undefined(link->attempt.plan, name))
      is_news |= names_insert(&link->facts.refused_names, name);
  return is_news;
}

static bool learn_names(Link *link, Names undefined) {
  const Plan *plan = link->attempt.plan;
  bool is_news = false;
  FOR_EACH (name, undefined) {
    Binding binding = resolution_binding(plan->resolution, name);
    const char *text = name_text(name);
    if (!binding.referrer && family_of_symbol(text) && !text_starts(text, REGISTER_PREFIX))
      is_news |= names_add_once(&link->facts.corrections.wanted, name);
    else if (binding.definer && !plan->is_ordered && resolution_provider(plan->resolution, name))
      is_news |= names_add_once(&link->facts.passed_over, name);
  }
  return is_news;
}

// A name that a shared library defines is undefined in the output too, for the loader to bind.
static bool is_for_loader(const Attempt *attempt, Name name) {
  Input *definer = resolution_binding(attempt->plan->resolution, name).definer;
  return definer && definer->kind == INPUT_SHARED &&
         strings_contain(input_load_dynamic(attempt->output.file)->dynamic.needed,
                         input_soname(definer));
}

// Which folders a linker searches by itself depends on how it was built, and -nostdlib or a script
// takes them away.
static bool learn_unfound(Link *link, const char *log) {
  Strings *unfound = &link->facts.unfound;
  size_t known = unfound->count;
  FOR_EACH (source, link->attempt.plan->resolution->sources.list) {
    if (!source->input || !text_starts(source->name, "-l") || !family_of_input(source->input))
      continue;
    if (strstr(log, format("cannot find %s:", source->name)) ||
        strstr(log, format("cannot find %s\n", source->name)))
      strings_add_once(unfound, source->name);
  }
  return unfound->count > known;
}

// A run of the line as given settles whether it is sound. So does a success with trimmed inputs.
static bool learn_from_given(Link *link) {
  Facts *facts = &link->facts;
  bool is_news =
      link->attempt.run->status && linker_run_given(link)->status && !facts->was_rejected;
  facts->was_rejected |= is_news;
  FOR_EACH (name, link->attempt.output.undefined_cuda)
    is_news |= names_add_once(&facts->left_undefined, name);
  return is_news || !link->attempt.plan->resolution;
}

// The copies may have taken the room that the linker needed. They leave no name undefined.
static bool suspect_copies(Link *link, const char *log) {
  if (!link->attempt.plan->trims.count || undefined_in(log).count)
    return false;
  linker_give_up_copies(link, "the linker failed while they were there");
  return true;
}

bool link_host_code(Link *link) {
  Attempt *attempt = &link->attempt;
  const Plan *plan = attempt->plan;
  if (!plan_can_run(plan))
    return false;
  // The device link may have failed over a member that the linker would not take.
  if (attempt->device.failure)
    return ANY(each, plan->device.modules, each->input->archive && !each->is_runtime) &&
           learn_members(link, linker_run_trial(link));

  attempt->run = plan_changes_line(plan) ? linker_run_repaired(link) : linker_run_given(link);
  if (!attempt->run)
    return true;
  link_refuse_changed_modules(link);
  int status = attempt->run->status;
  if (WIFSIGNALED(status) || !(link->facts.needs_plan || link_triage_run(link)))
    return false;
  if (!status)
    attempt->output =
        output_read(link->output, plan->device.modules, device_image(&attempt->device));

  if (!plan->repairs.count && learn_from_given(link))
    return true;
  const char *log = status ? linker_log(link, attempt->run) : "";
  if (status && learn_unfound(link, log))
    return true;
  if (link->facts.is_probe)
    return false;
  if (!status)
    return learn_members(link, attempt->output) || learn_exports(link) ||
           learn_names(link,
                       FILTER(name, attempt->output.undefined_cuda, !is_for_loader(attempt, name)));
  return (strstr(log, REGISTER_PREFIX) && learn_members(link, linker_run_trial(link))) ||
         learn_refused_names(link, log) || learn_names(link, undefined_in(log)) ||
         suspect_copies(link, log);
}
