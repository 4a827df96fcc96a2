#include "diagnose/device_link/call_graph.h"

#include "base/file.h"
#include "format/gpu/calls.h"
#include "input/host_code.h"

static CallNode *node_of(CallGraph *graph, Name name) {
  CallNode *node = name_map_obtain(&graph->nodes, name, sizeof *node);
  node->name = name;
  return node;
}

static void add_fact(CallGraph *graph, const Module *module, const CallFact *fact) {
  CallNode *node = node_of(graph, fact->subject);
  if (!node->definer)
    node->definer = module->input;
  if (fact->kind == FACT_CALL)
    names_add_once(&node->callees, fact->object);
  else if (fact->kind == FACT_SHARED_USE)
    names_add_once(&node->shared_variables, fact->object);
  else if (fact->kind == FACT_SHARED_SIZE)
    node->size = fact->size;
  node->calls_indirectly |= fact->kind == FACT_INDIRECT_CALL;
}

// The code for the newest GPU stands for all.
static void read_module(CallGraph *graph, Module *module) {
  const Code *newest = NULL;
  FOR_EACH (code, module->fatbin.codes)
    if (code->kind == CODE_MACHINE && (!newest || code->arch.number > newest->arch.number))
      newest = code;
  if (!newest || vec_contains(graph->read, module))
    return;
  vec_push(&graph->read, module);
  Mapping mapping = input_map(module->input);
  Bytes cubin = fatbin_unpack(bytes_from(mapping.bytes, module->fatbin.offset), newest);
  file_unmap(mapping.file);
  CallFacts facts = calls_read(cubin);
  FOR_EACH (fact, facts)
    add_fact(graph, module, fact);
  free(facts.at);
  free((void *)cubin.data);
}

// A static kernel is not among its module's external names, but is registered by name.
static CallNode *seek(CallGraph *graph, Name name, bool may_be_static) {
  CallNode *node = node_of(graph, name);
  if (node->definer || node->was_sought)
    return node;
  node->was_sought = true;
  Module *module = FIND(each, graph->modules, module_defines(each, name));
  if (!module && may_be_static)
    module = FIND(each, graph->modules, host_has_string(each->input, name_text(name)));
  if (module) {
    node->definer = module->input;
    read_module(graph, module);
  }
  return node;
}

const CallNode *call_graph_node(CallGraph *graph, Name name) {
  return seek(graph, name, true);
}

CallNodes call_graph_reach(CallGraph *graph, Name function) {
  CallNodes reached = {0};
  NameSet seen = {0};
  name_set_add(&seen, function);
  vec_push(&reached, call_graph_node(graph, function));
  for (size_t i = 0; i < reached.count; i++)
    for (size_t j = 0; j < reached.at[i]->callees.count; j++)
      if (name_set_add(&seen, reached.at[i]->callees.at[j]))
        vec_push(&reached, seek(graph, reached.at[i]->callees.at[j], false));
  free(seen.at);
  return reached;
}

static Name unsettled_callee(const CallNode *node, const NameSet *settled) {
  FOR_EACH (callee, node->callees)
    if (!name_set_has(settled, callee))
      return callee;
  return NO_NAME;
}

// A function is settled once all that it calls are. From any other, the calls to unsettled ones go
// on for ever, and so end up going round.
const CallNode *call_graph_recursion(CallGraph *graph, CallNodes reached) {
  NameSet settled = {0};
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (size_t i = reached.count; i-- > 0;)
      if (unsettled_callee(reached.at[i], &settled) == NO_NAME)
        has_changed |= name_set_add(&settled, reached.at[i]->name);
  }
  const CallNode *node = FIND(each, reached, !name_set_has(&settled, each->name));
  for (size_t steps = 0; node && steps < reached.count; steps++)
    node = node_of(graph, unsettled_callee(node, &settled));
  free(settled.at);
  return node;
}

const char *call_node_title(const CallNode *node) {
  const char *text = text_short_name(name_text(node->name));
  return node->definer ? format("%s in %s", text, node->definer->name) : text;
}
