// Whether the objects of a link, and its toolkit, are for one CPU. Each gives an error or NULL.
#pragma once

#include "plan/plan.h"

// A few objects are for another CPU than the rest.
Message *cpus_check_mixture(const Plan *plan);
// The same, or all of them are for another than the toolkit or the compiler that links.
Message *cpus_check_toolkit(const Plan *plan, const Toolkit *toolkit);
