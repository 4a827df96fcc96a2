// The calls among the modules of a device link. A module is read when a name first leads to it, and
// only its machine code: under LTO, the graph has no calls.
#pragma once

#include "input/cuda.h"

// A function, or a __shared__ variable.
typedef struct {
  Name name;
  const Input *definer; // NULL if it is not known
  Names callees, shared_variables;
  bool calls_indirectly;
  uint64_t size; // of a variable
  bool was_sought;
} CallNode;

typedef VEC(const CallNode *) CallNodes;

typedef struct {
  Modules modules; // set by the caller
  Modules read;
  NameMap nodes;
} CallGraph;

const CallNode *call_graph_node(CallGraph *graph, Name name);
// The function and all that it calls, at any depth.
CallNodes call_graph_reach(CallGraph *graph, Name function);
// One of those that leads back to itself, or NULL.
const CallNode *call_graph_recursion(CallGraph *graph, CallNodes reached);
// "scale(int) in scale.o".
const char *call_node_title(const CallNode *node);
