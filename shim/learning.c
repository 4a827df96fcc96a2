// The plan rests on a model of the real linker. What a run of that linker shows beyond the model
// goes into the facts, from which the plan is made again.
#include "link.h"

#include <sys/wait.h>

// The output lists its modules, and so says which members with GPU code the linker took.
static bool learn_members(Link *link, const char *path) {
  const Plan *plan = link->plan;
  Corrections *corrections = &link->facts.corrections;
  Output output = output_read(path, plan->modules, (Bytes){0});
  bool is_news = false;
  FOR_EACH (id, output.ids.held) {
    Name wrapper = wrapper_of(id);
    if (!resolution_binding(plan->resolution, wrapper).definer)
      is_news |= names_add_once(&corrections->wanted, wrapper);
  }
  FOR_EACH (module, output.absent) {
    Input *member = module->input;
    if (!vec_contains(corrections->skipped, member)) {
      vec_push(&corrections->skipped, member);
      is_news = true;
    }
  }
  return is_news;
}

// GNU ld and gold quote an undefined name. lld and mold put it after a colon.
static Names undefined_in(const char *log) {
  static const char *const leads[] = {"undefined reference to ", "undefined symbol: "};
  Names names = {0};
  for (size_t i = 0; i < COUNT_OF(leads); i++) {
    for (const char *at = log; (at = strstr(at, leads[i]));) {
      at += strlen(leads[i]);
      at += text_starts(at, "symbol ") ? strlen("symbol ") : 0;
      at += strspn(at, "`'");
      vec_push(&names, name_of_bytes((Bytes){(const uint8_t *)at, strcspn(at, "'@\n")}));
    }
  }
  return names;
}

static bool learn_names(Link *link, Names undefined) {
  const Plan *plan = link->plan;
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

static bool has_member(Modules modules) {
  return ANY(module, modules, module->input->archive && !module_id_is_runtime(module->id));
}

// The first run of the line as given settles whether it needs a plan at all.
static bool learn_from_given(Link *link) {
  Facts *facts = &link->facts;
  link->has_run_given = true;
  facts->was_rejected = link->given->status != 0;
  if (!facts->was_rejected && !link->plan && !evidence_in_output(link->output, &link->sources))
    return false;
  if (!facts->was_rejected)
    facts->left_open = output_read(link->output, (Modules){0}, (Bytes){0}).open;
  return facts->was_rejected || facts->left_open.count || !link->plan;
}

bool link_learn(Link *link) {
  const Process *run = link_has_repairs(link) ? link->repaired : link->given;
  if (run && WIFSIGNALED(run->status))
    return false;
  if (link->given && !link->has_run_given && learn_from_given(link))
    return true;
  if (!link->plan || link->facts.is_probe || !plan_can_run(link->plan))
    return false;

  // The device link may have failed over a member that the linker would not take.
  if (!run)
    return has_member(link->plan->modules) && learn_members(link, link_run_trial(link));
  if (!run->status) {
    Names open = link_has_repairs(link) ? output_read(link->output, (Modules){0}, (Bytes){0}).open
                                        : link->facts.left_open;
    return learn_members(link, link->output) || learn_names(link, open);
  }
  const char *log = process_output(run);
  return (strstr(log, REGISTER_PREFIX) && learn_members(link, link_run_trial(link))) ||
         learn_names(link, undefined_in(log));
}
