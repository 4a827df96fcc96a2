// Where NVIDIA's headers are.
#pragma once

#include "toolkit/library.h"

// The folders of the headers that go with the catalog's libraries, in the order in which to search
// them. There are none unless one of `wanted`, names as in an #include, is NVIDIA's and among them.
Strings headers_find(Catalog *catalog, Strings wanted);
