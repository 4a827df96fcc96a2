// Which of a wheel's requirements has pip install one of NVIDIA's libraries.
#pragma once

#include "toolkit/pip.h"
#include "wheel/metadata.h"

// What a file needs of one of NVIDIA's packages.
typedef struct {
  const char *soname;
  const PipPackage *package; // NULL if none is known to have the library
  unsigned major;            // of CUDA, or 0 if nothing shows it
  Release release;           // of the toolkit, from which on it has the functions used; or 0
  bool is_exact;             // no other release has a library of this name
} Demand;

// `major` is that of the file which needs the library, and `release` that of its newest call.
Demand demand_make(const char *soname, unsigned major, Release release);
// As it would stand in Requires-Dist.
const char *demand_text(Demand demand);

typedef struct {
  const Requirement *requirement; // NULL if there is none
  Strings folders;                // in the site, where the library may then lie
  bool is_too_old;                // it allows a version that will not do
} Provision;

// The best of those that there are.
Provision provision_find(Requirements requirements, Demand demand);
