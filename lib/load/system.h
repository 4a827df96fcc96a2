// How this machine's dynamic loader is set up.
#pragma once

#include "base/text.h"

// The folders that it searches last, without being told.
Strings system_default_folders(void);
// The one path that its cache gives for a library's name, which may be out of date; or NULL.
const char *system_cached_path(const char *name, uint16_t machine);
// The folders with builds for newer CPUs that it tries, in order, before the folder they lie in.
Strings system_special_folders(void);
// The libraries that it is told to load into every program, by LD_PRELOAD and by its own file.
Strings system_preloads(bool is_secure);
// Whether a program gains rights as it starts, so that the loader distrusts its surroundings.
bool system_secures(const char *program);
// The folders that a run path stands for, in a file whose folder is `origin`.
Strings system_expand(Strings run_paths, const char *origin);
// Where libraries are installed: the folders of ld.so.conf, and the usual ones.
Strings system_install_folders(void);
