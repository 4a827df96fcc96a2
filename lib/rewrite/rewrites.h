// A rewrite changes an output without mending anything. A setting may ask for one on a sound line.
#pragma once

#include "plan/edit.h"

// lazy.c: has the output open libraries at their first call.
void rewrite_lazy(Plan *plan);
// trim.c: leaves out dead GPU code, and compresses the rest anew.
void rewrite_trim(Plan *plan);
// How many bytes more it would leave out under device-link=always.
uint64_t trim_on_offer(const Plan *plan);
