// Holds a rewritten file against the one that it was made from, by reading both as a loader and a
// driver would.
#pragma once

#include "format/cargo/cargo.h"
#include "format/gpu/code.h"

typedef struct {
  Archs gpus; // that must get the very code that they had; with none, all code must be there
  Release release;
  size_t jobs;
} AuditScope;

// What is amiss, or NULL.
const char *cargo_audit(const Cargo *old, Bytes rewritten, AuditScope scope);
