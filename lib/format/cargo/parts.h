// A file's cargo is its fatbins, and the words that point at them.
#pragma once

#include "base/rope.h"
#include "format/gpu/linked.h"

// A fatbin in a file. Its offset is from the start of the ELF file, which may be a member.
typedef struct {
  Fatbin fatbin;
  Bytes bytes;
  size_t section;
  uint64_t address; // in an object, the offset in its section
  bool is_module;
  bool is_pinned;   // something may find it in a way that cannot be corrected, so it stays as it is
  Rope replacement; // set by the caller; with no pieces, it keeps its bytes
} Stowed;

// Eight bytes of the file that hold a fatbin's address.
typedef struct {
  uint64_t offset;
  size_t fatbin;  // its number
  bool is_symbol; // the value of one, which its size follows
} Pointer;

// That of one ELF file.
typedef struct {
  Elf elf;
  VEC(Stowed) fatbins; // by section, and then by address
  VEC(Pointer) pointers;
  const char *obstacle; // what cudald does not understand, or NULL
} Hold;

// Reads the fatbins, and leaves the pointers to the caller.
Hold hold_read(Bytes file);
// The fatbin that an address lies in, or NULL. `section` is 0 in a linked file.
Stowed *hold_fatbin_at(const Hold *hold, size_t section, uint64_t address);
void hold_add_pointer(Hold *hold, const Stowed *target, const uint8_t *word, bool is_symbol);

// The new contents of a section, with its fatbins packed at its start.
typedef struct {
  ElfSection section;
  Rope contents;
  bool overruns_pinned;
} Stowage;

typedef VEC(Stowage) Stowages;

// Gives those of the sections that change, in the order of the file, and patches the pointers.
Stowages hold_stow(const Hold *hold, Splices *splices);

// The bytes behind `offset` in the file move by `distance`, which may stand for a negative number.
typedef struct {
  uint64_t offset, distance;
} Shift;

typedef VEC(Shift) Shifts;

uint64_t shifted(Shifts shifts, uint64_t offset);
// Patches the table of sections and the ELF header.
void hold_patch_headers(const Hold *hold, Stowages stowages, Shifts shifts, Splices *splices);
