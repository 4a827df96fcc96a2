// Reads little-endian ELF files. 32-bit records are widened as they are read.
#pragma once

#include "format/symbol.h"

#include <elf.h>

typedef struct {
  Bytes bytes, section_names;
  bool is_64;
  uint16_t type, machine;
  uint32_t version;
  uint64_t section_table;
  size_t section_count;
} Elf;

typedef struct {
  const char *name;
  Elf64_Shdr header;
  Bytes bytes;
  size_t index;
} ElfSection;

typedef struct {
  Bytes entries, names, wide_indexes;
  bool is_64;
  size_t count, first_global;
} ElfSymbols;

typedef struct {
  const char *name;
  uint64_t value, size;
  uint32_t section;
  uint8_t binding, type, other;
  bool is_common;
  size_t index;
} ElfSymbol;

// False if the header or the section table is not all there.
bool elf_open(Elf *elf, Bytes bytes);
// Whether every section lies inside the file.
bool elf_is_whole(const Elf *elf);
// Whether the table of segments does. A linked cubin ends with that.
bool elf_has_all_segments(const Elf *elf);
ElfSection elf_section(const Elf *elf, size_t index);
// The first such section. If there is none, its type is SHT_NULL and it has no bytes.
ElfSection elf_section_named(const Elf *elf, const char *name);
ElfSection elf_section_of_type(const Elf *elf, uint32_t type);
#define FOR_EACH_SECTION(each, elf)                                                                \
  for (ElfSection each = elf_section(elf, 1); each.index; each = elf_section(elf, each.index + 1))

// `type` is SHT_SYMTAB or SHT_DYNSYM.
ElfSymbols elf_symbols(const Elf *elf, uint32_t type);
ElfSymbol elf_symbol(const ElfSymbols *symbols, size_t index);
#define FOR_EACH_SYMBOL(each, table, first)                                                        \
  for (ElfSymbol each = elf_symbol(table, first); each.index < (table)->count;                     \
       each = elf_symbol(table, each.index + 1))
// The bytes of a function or variable.
Bytes elf_symbol_bytes(const Elf *elf, ElfSymbol symbol);
// Appends the symbols that other files can see.
void elf_read_globals(const Elf *elf, Symbols *symbols);
// A copy of an object in which these symbols are weak.
Bytes elf_weaken(Bytes object, Names names);

// The entries of the SHT_RELA section that applies to a section of a 64-bit file.
typedef VEC(Elf64_Rela) ElfRelocations;
ElfRelocations elf_relocations(const Elf *elf, size_t section);
// The entries of a section of a 64-bit file, if it is SHT_RELA or SHT_REL.
ElfRelocations elf_read_relocations(const Elf *elf, ElfSection table);
