// A prelink is a device link that the build has already made, as with nvcc -dlink. A good one is
// kept. If any is faulty, all give way to a single new one.
#pragma once

#include "plan/plan.h"

typedef struct {
  Input *link;
  Modules modules;  // those of its modules that are in the host link, in its `link_order`
  NameMap coverage; // see `prelink_coverage`
} Prelink;

typedef VEC(Prelink) Prelinks;

bool input_is_prelink(const Input *input);
// The prelinks that the plan keeps and has a say in.
Prelinks prelinks_find(const Plan *plan);
// For each registrar, the prelink that defines it.
NameMap prelink_coverage(const Plan *plan);
// Those of any of its images, and those of all. They differ only after ld -r of several links.
Archs prelink_targets(const Prelink *prelink);
Archs prelink_common_targets(const Input *link);
// Which kernels it lacks for one of its targets, in words. NULL if it lacks none.
const char *prelink_gap(const Prelink *prelink, Arch target);

// The symbols that must be weak in the copy that the link takes of an object.
Names prelink_weak_names(const Plan *plan, const Input *object);

// Whether clang's own device link has served the line.
bool plan_has_clangs_link(const Plan *plan);
