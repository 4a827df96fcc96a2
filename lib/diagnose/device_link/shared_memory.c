// A kernel's __shared__ variables, with those of all that it calls, are more than a block may have.
// In a module the compiler cannot add them up, so it is nvlink that finds out.
#include "diagnose/device_link/call_graph.h"
#include "diagnose/finding.h"

enum { MOST_KERNELS = 10 };

// "a.o has 31.2 KiB", for each file that defines some of the variables.
static Strings describe_shares(CallGraph *graph, Name kernel) {
  CallNodes variables = {0};
  FOR_EACH (function, call_graph_reach(graph, kernel))
    FOR_EACH (name, function->shared_variables)
      if (!vec_contains(variables, call_graph_node(graph, name)))
        vec_push(&variables, call_graph_node(graph, name));
  Strings shares = {0};
  FOR_EACH (variable, FILTER(each, variables, each->definer && each->size)) {
    uint64_t size = 0;
    FOR_EACH (other, variables)
      size += other->definer == variable->definer ? other->size : 0;
    strings_add_once(&shares, format("%s has %s", variable->definer->name, text_size(size)));
  }
  return shares;
}

void diagnose_shared_memory(const Evidence *evidence, Report *report) {
  CallGraph graph = {.modules = evidence->plan->device.modules};
  Names told = {0};
  FOR_EACH (excess, evidence->device->log.excesses) {
    if (told.count == MOST_KERNELS || !names_add_once(&told, excess->kernel))
      continue;
    Message *message = report_error(report, "kernel %s uses too much shared memory",
                                    call_node_title(call_graph_node(&graph, excess->kernel)));
    message_line(message, "its __shared__ variables take %s, and the limit is %s",
                 text_size(excess->used), text_size(excess->limit));
    Strings shares = describe_shares(&graph, excess->kernel);
    if (shares.count)
      message_line(message, "of those, %s", strings_summary(shares));
    message_line(message,
                 "fix: make them smaller, or make the largest extern __shared__, and give its "
                 "size at the launch and to cudaFuncSetAttribute");
  }
}
