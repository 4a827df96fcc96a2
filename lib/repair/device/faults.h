// What can be wrong with a prelink.
#pragma once

#include "plan/prelinks.h"

// What the rest of the link asks of its prelinks, gathered once for them all.
typedef struct {
  NameMap exporters; // registrar → a shared library that has it too
  NameMap uses;      // a module's wrapper → the EntityUses of its object's kernels and variables
} Demands;

Demands prelink_demands(const Plan *plan);
// Why it cannot be kept, or NULL.
const char *prelink_fault(const Plan *plan, const Demands *demands, const Prelink *prelink);
// The id of a module that it covers and the host link lacks, or NULL.
const char *prelink_absent_id(const Plan *plan, const Prelink *prelink);

// Has all the prelinks give way to a new device link, because of this one.
void prelinks_replace(Plan *plan, const Input *link, const char *reason);
