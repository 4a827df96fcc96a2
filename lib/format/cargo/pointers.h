// What points at the fatbins of a program or a shared library.
#pragma once

#include "format/cargo/parts.h"

// Also pins each fatbin that must not move.
void linked_find_pointers(Hold *hold);
