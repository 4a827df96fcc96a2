// A device link whose object is for some later link: cudald -dlink, and -r under
// device-link=always. It is the loop of loop.c with fewer steps.
#include "base/cleanup.h"
#include "base/file.h"
#include "emit/device/registration.h"
#include "link/steps.h"

static bool has_spoilt(const Attempt *attempt, const Input *spare) {
  return ANY(dropped, attempt->plan->device_link.dropped,
             dropped->lacking && dropped->lacking->input == spare);
}

// With nothing but spares, the failure is all that there is to tell.
static bool learn_spares_failure(Link *link) {
  const Attempt *attempt = &link->attempt;
  const Plan *plan = attempt->plan;
  if (link->keeps_spares || !plan->spares.count || attempt->device.is_accident ||
      ALL(module, plan->device.modules,
          module->is_runtime || vec_contains(plan->spares, module->input)))
    return false;
  link->facts.spares_have_failed = attempt->device.failure || messages_have_error(plan->messages) ||
                                   ANY(spare, plan->spares, has_spoilt(attempt, spare));
  return link->facts.spares_have_failed;
}

static void write_object(void *context) {
  Link *link = context;
  if (!link->is_dry_run)
    cleanup_output(link->output);
  registration_write(link->output, &link->attempt.plan->device_link, link->attempt.device.images);
}

// nvlink would take the object for a module if the device link's list of ids were not the first.
// Only mold puts them the other way round.
static void check_order_of_ids(const Link *link) {
  Bytes bytes = file_map(link->output);
  Elf elf;
  elf_open(&elf, bytes);
  bool is_first = bytes_start_with(elf_section_named(&elf, MODULE_ID_SECTION).bytes, "def ");
  bool has_list = cuda_read_ids(&elf).covered.count;
  file_unmap(bytes);
  if (is_first || !has_list)
    return;
  Message *message =
      message_add(NULL, ERROR, "this linker orders the sections so that nvcc could not link it");
  message_line(message, "fix: make it with GNU ld, gold or lld");
  message_exit(message);
}

static void loop(void *context) {
  Link *link = context;
  Attempt *attempt = &link->attempt;
  do {
    if (attempt->plan->resolution)
      resolution_free(attempt->plan->resolution);
    *attempt = (Attempt){.plan = plan_blank(&link->facts, &link->settings)};
    attempt->plan = planner_make_standalone(&link->facts, &link->settings);
    attempt->packer = packer_for(attempt->plan);
  } while (link_device_code(link) || learn_spares_failure(link));

  if (!plan_can_run(attempt->plan) || attempt->device.failure)
    return;
  if (link->goal == GOAL_DEVICE_LINK)
    write_object(link);
  else
    attempt->run =
        attempt->plan->repairs.count ? linker_run_repaired(link) : linker_run_given(link);
  link_refuse_changed_modules(link);
  if (attempt->run && !attempt->run->status && attempt->plan->repairs.count)
    check_order_of_ids(link);
}

Verdict link_run_standalone(Link *link) {
  link_find_files(link);
  link->facts = (Facts){link->goal, link->hides_names, &link->line, .flavor = link->linker.flavor};
  link->attempt.plan = plan_blank(&link->facts, &link->settings);
  return link_judge_standalone(link, message_try(loop, link));
}

Verdict link_defer(Link *link) {
  Plan *plan = plan_blank(&link->facts, &link->settings);
  vec_push(
      &plan->repairs,
      (Repair){"leave the device link to the final link",
               .advice =
                   "nvcc cannot make this device link: set CUDA_RESOLVE_DEVICE_SYMBOLS OFF for "
                   "the program, and link it through cudald"});
  link->attempt = (Attempt){.plan = plan};
  write_object(link);
  return (Verdict){LINK_REPAIRED, .plan = plan};
}
