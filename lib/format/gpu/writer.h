// Writes fatbins, from the entries of others. fatbin.c describes the format.
#pragma once

#include "base/rope.h"
#include "format/gpu/fatbin.h"

// Splices that take these forms out of their fatbin. A concatenated entry has several forms, and
// goes only if all of them do. Nothing goes from a fatbin with an entry of an unknown kind, since
// that may depend on the others.
Splices fatbin_removals(const Fatbin *fatbin, Codes unwanted);
// The fatbin with those splices, each of which takes the place of one whole entry.
Rope fatbin_write(Bytes fatbin, Splices entries);
// One fatbin with the entries of both. Nothing if either is damaged.
Bytes fatbin_join(Bytes first, Bytes second);

// Whether `entry_write` can store this code, which is given unpacked, in another way.
bool code_can_be_repacked(const Code *code, Bytes unpacked);
// A whole entry, in memory that the caller frees. `level` is that of zstd or of LZ4's HC; for LZ4,
// 0 is its fast mode.
Bytes entry_write(Bytes fatbin, const Code *code, Bytes unpacked, Packing packing, int level);
