// An object from cudald -dlink says which code it was linked from, so a later link can tell at once
// whether that is still the modules' code. The receipt is a section that linkers leave out. It has
// a 64-bit digest of each module's id, and two of each form of its code, in any order: as it is
// stored, which is quick to check, and unpacked.
#pragma once

#include "format/elf.h"
#include "format/gpu/fatbin.h"

#define RECEIPT_SECTION ".cudald.receipt"

// `object` is the file that the module's fatbin lies in.
void receipt_add(Numbers *receipt, const char *id, const Fatbin *fatbin, Bytes object);
Numbers receipt_read(const Elf *elf);
// Whether one that has been read lists the module, and the module now has code that it does not
// list. To lose some forms, as with nvprune, or to be compressed anew, is no change.
bool receipt_is_outdated(Numbers receipt, const char *id, const Fatbin *fatbin, Bytes object);
