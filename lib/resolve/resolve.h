// What the linker will make of a line: which archive members come in, and what stays undefined.
#pragma once

#include "resolve/source.h"

typedef struct {
  Input *definer;  // an object or a shared library, or NULL
  Input *referrer; // the first object that needs the name, else the first shared library
  uint32_t first_offer;
  bool is_weak, is_common; // of the definition
  bool is_wanted, is_named_by_object;
} Binding;

typedef struct {
  const Line *line;
  Sources sources;
  Inputs objects; // in the order that they come in
  Inputs shared;  // those that the output will need
  Names undefined;
  Inputs damaged;
  struct Resolver *resolver;
} Resolution;

// Where the real linker has been seen to differ from this model of it.
typedef struct {
  Names wanted;   // something that the linker takes, and the model did not, needs these
  Inputs skipped; // members that the model took and the linker does not
} Corrections;

// Only the latest resolution may be used.
Resolution *resolve(const Line *line, Flavor flavor, const Corrections *corrections);
void resolution_free(Resolution *resolution);

Binding resolution_binding(const Resolution *resolution, Name name);
// The first library on the line that could define the name, wherever it stands, or NULL.
const Source *resolution_provider(const Resolution *resolution, Name name);
// The same, as the member or shared library itself.
Input *resolution_offered(const Resolution *resolution, Name name);
// What defines the name, or else what could. NULL if nothing on the line has it.
Input *resolution_definer(const Resolution *resolution, Name name);
// Where an object, or its archive, stands on the line.
const Source *resolution_source(const Resolution *resolution, const Input *input);
// Adds a member to `objects`, with all that it needs from any library on the line.
void resolution_pull(Resolution *resolution, Input *member);
