// nvlink works out how much stack each kernel needs. Where it cannot, a thread gets the default of
// 1 KiB, and a kernel that needs more fails or writes over other memory.
#include "diagnose/device_link/call_graph.h"
#include "diagnose/finding.h"

enum { MOST_CAUSES = 5 };

static const CallNode *find_cause(CallGraph *graph, Name kernel) {
  CallNodes reached = call_graph_reach(graph, kernel);
  const CallNode *cause = call_graph_recursion(graph, reached);
  if (!cause)
    cause = FIND(each, reached, each->calls_indirectly);
  free(reached.at);
  return cause;
}

static const char *describe(CallGraph *graph, const CallNode *cause) {
  if (!cause)
    return "that comes of recursion, or of a call through a pointer or a virtual function";
  if (call_graph_recursion(graph, call_graph_reach(graph, cause->name)))
    return format("%s is recursive", call_node_title(cause));
  return format("%s calls through a pointer or a virtual function, which may lead to recursion",
                call_node_title(cause));
}

void diagnose_stack_size(const Evidence *evidence, Report *report) {
  Names kernels = names_distinct(evidence->device->log.unsized_stacks);
  if (!kernels.count)
    return;
  CallGraph graph = {.modules = evidence->plan->device.modules};
  Strings titles = {0}, causes = {0};
  CallNodes described = {0};
  for (size_t i = 0; i < kernels.count; i++) {
    if (i >= MOST_EXAMINED) {
      vec_push(&titles, name_text(kernels.at[i]));
      continue;
    }
    // The instances of a long template have one title.
    strings_add_once(&titles, call_node_title(call_graph_node(&graph, kernels.at[i])));
    if (causes.count == MOST_CAUSES)
      continue;
    const CallNode *cause = find_cause(&graph, kernels.at[i]);
    if (vec_contains(described, cause))
      continue;
    vec_push(&described, cause);
    strings_add_once(&causes, describe(&graph, cause));
  }
  Message *message = report_warning(
      report, WARN_NVLINK, "the stack size of %s cannot be determined", strings_summary(titles));
  FOR_EACH (cause, causes)
    message_line(message, "%s", cause);
  message_line(message, "fix: if a thread needs more than 1 KiB, raise cudaLimitStackSize with "
                        "cudaDeviceSetLimit before the launch");
}
