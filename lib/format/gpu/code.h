// Reads one form of GPU code, once it has been unpacked from its fatbin.
#pragma once

#include "format/elf.h"
#include "format/gpu/fatbin.h"

#define TOOL_NOTE_SECTION ".note.nv.tkinfo"

// A CUDA release, such as 1209 for 12.9. 0 is unknown.
typedef unsigned Release;

#define RELEASE(major, minor) ((major)*100 + (minor))
static inline unsigned release_major(Release release) {
  return release / 100;
}
const char *release_name(Release release);
// Finds "release 12.9", as the toolkit's programs print it and write it into cubins.
Release release_find(Bytes text);

// Appends the external names that the code defines and needs. False if they cannot be read.
bool code_read_symbols(CodeKind kind, Bytes code, Symbols *symbols);
bool cubin_symbol_is_kernel(ElfSymbol symbol);
// Appends the kernels, static ones too, as long as the list has fewer than `limit`.
void code_read_kernels(CodeKind kind, Bytes code, size_t limit, Names *kernels);
// The release that made the code, as far as it shows.
Release code_release(const Code *code, Bytes fatbin);
