// A kernel is held to fewer registers than a function in another module uses. Each module is
// compiled alone, so the function's compile has not seen the kernel's limit.
#include "diagnose/device_link/call_graph.h"
#include "diagnose/finding.h"

static int by_limit(const void *a, const void *b) {
  const RegisterClash *first = a, *second = b;
  return (first->limit > second->limit) - (first->limit < second->limit);
}

// One option serves a whole file, so each is told once, with the tightest limit that it must meet.
void diagnose_registers(const Evidence *evidence, Report *report) {
  RegisterClashes clashes = MAP(RegisterClashes, each, evidence->device->log.clashes, *each);
  vec_sort(clashes, by_limit);
  Names functions = {0};
  VEC(const Input *) told = {0};
  CallGraph graph = {.modules = evidence->plan->device.modules};
  FOR_EACH (clash, clashes) {
    if (functions.count == MOST_EXAMINED || !names_add_once(&functions, clash->function))
      continue;
    const CallNode *function = call_graph_node(&graph, clash->function);
    const Input *definer = function->definer;
    if (vec_contains(told, definer))
      continue;
    vec_push(&told, definer);
    Message *message = report_error(report, "%s uses more registers than its kernel may",
                                    call_node_title(function));
    message_line(message, "it uses %lu, and %s calls it with a limit of %lu", clash->used,
                 call_node_title(call_graph_node(&graph, clash->kernel)), clash->limit);
    message_line(
        message,
        "fix: compile %s with -maxrregcount=%lu, or loosen the kernel's __launch_bounds__, "
        "or compile both with -dlto",
        definer ? input_source_name(definer) : "the function", clash->limit);
  }
}
