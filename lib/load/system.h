// How this machine's dynamic loader is set up.
#pragma once

#include "base/text.h"

// The folders that it searches last, without being told.
Strings system_default_folders(void);
// The paths that its cache has for a library's name.
Strings system_cached_paths(const char *name);
// The folders that a run path stands for, in a file whose folder is `origin`.
Strings system_expand(Strings run_paths, const char *origin);
// Where libraries are installed: the folders of ld.so.conf, and the usual ones.
Strings system_install_folders(void);
