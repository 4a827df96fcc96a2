// Where a file will run, told from its bytes and those of the libraries that it would load.
#pragma once

#include "inspect/inspection.h"

// What the files of one folder or wheel have in common.
typedef struct {
  const Destination *destination;
  const char *confined_to; // for a wheel, the folder that stands for its user's environment

  KnownLibraries libraries;
  Inventories inventories; // by the numbers of the libraries; NULL for one that is yet to be read
  Table loaded;            // the files that another has loaded, by `input_identity`
} Inspector;

// Finds all but what depends on the GPUs and the driver; see `stops_find_misfits`. A file that is
// not compiled has neither a kind nor an error.
Inspection inspect_file(Inspector *inspector, const char *path);
