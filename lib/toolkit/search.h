// The folders in which a family of libraries is looked for, and their order.
#pragma once

#include "toolkit/environment.h"
#include "toolkit/toolkit.h"

typedef struct {
  Strings line; // from -L
  Environments environments;
  Strings system;
} Places;

Strings search_folders(Toolkit *toolkit, const Places *places, const Family *family);
