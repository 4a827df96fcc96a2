// The whole link. A plan is made from the facts, and the tools try it, the cheapest first. As soon
// as one of them shows something new, that is a fact, and the plan is made again. Facts only grow,
// so this comes to rest, as a rule after one round. Then there is one verdict.
#include "link/steps.h"

// The blank plan serves until something calls for more, which in a link with no CUDA nothing does.
static void start_attempt(Link *link) {
  if (link->attempt.plan->resolution)
    resolution_free(link->attempt.plan->resolution);
  link->attempt = (Attempt){.plan = plan_blank(&link->facts, &link->settings)};
  if (link->facts.needs_plan)
    link->attempt.plan = planner_make(&link->facts, &link->settings);
  link->attempt.packer = packer_for(link->attempt.plan);
}

static void loop(void *link) {
  link_triage_inputs(link);
  do
    start_attempt(link);
  while (link_ask_compiler(link) || link_compare_prelinks(link) || link_device_code(link) ||
         link_host_code(link));
}

Verdict link_run(Link *link) {
  link_find_files(link);
  link->facts = (Facts){.line = &link->line, .flavor = link->linker.flavor};
  link->attempt.plan = plan_blank(&link->facts, &link->settings);
  // An error in the middle of a repair, such as a full disk, ends the repair and not the link.
  Verdict verdict = link_judge(link, message_try(loop, link));
  if (verdict.outcome <= LINK_REPAIRED)
    packer_advise(link->attempt.packer.forgone, link->line.output);
  return verdict;
}
