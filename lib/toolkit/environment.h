// Python and conda environments, where people with no root have NVIDIA's libraries. pip unpacks
// each package, or wheel, into a folder of the environment that is called its site.
#pragma once

#include "base/text.h"

typedef struct {
  const char *prefix; // NULL where only a site is known
  const char *reason; // how it was found
  Strings sites;
  Strings folders; // that may hold NVIDIA's libraries
  Strings stub_folders;
  bool is_last_resort; // the user has not chosen it for this build, so it comes after the system
} Environment;

typedef VEC(Environment) Environments;

// Those that are in use, the first in rank first. `hints` are paths from the link, such as its -L
// folders: one that lies in a site shows an environment too.
Environments environments_find(Strings hints);

// The site, and the environment, that a path lies in. Each gives NULL if there is none.
const char *environment_site_of(const char *path);
const char *environment_prefix_of(const char *path);
// Whether a path lies in an environment that was made for one build, and is deleted after it.
bool environment_is_temporary(const char *path);
// Whether this process is part of the build of a wheel.
bool environment_builds_wheel(void);
// During a build in isolation, the site that the package is about to be installed in, or NULL.
const char *environment_lasting_site(void);
