// Two of the build's own device links each hold a copy of one variable.
#include "device/variables.h"
#include "diagnose/finding.h"
#include "plan/prelinks.h"

void diagnose_variable_copies(const Evidence *evidence, Report *report) {
  Modules earlier = {0};
  FOR_EACH (prelink, prelinks_find(evidence->plan)) {
    Modules own = FILTER(each, prelink->modules, !family_of_input(each->input));
    SharedVariable variable = variable_in_both(own, earlier);
    vec_append(&earlier, own);
    if (!variable.first)
      continue;
    const Input *other = name_map_get(&prelink->coverage, variable.second->registrar);
    Message *message =
        report_warning(report, WARN_VARIABLE_COPIES, "the GPU will have two copies of %s",
                       text_demangle(name_text(variable.name)));
    message_line(message, "%s uses the one in %s, and %s the one in %s",
                 variable.second->input->name, other->name, variable.first->input->name,
                 prelink->link->name);
    message_line(message, "fix: device-link all the modules in one step, or leave that to cudald");
    return;
  }
}
