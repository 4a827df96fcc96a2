// Writes a small relocatable ELF object, so that no compiler or assembler has to run.
#pragma once

#include "format/elf.h"

typedef struct {
  const char *name;
  Elf64_Shdr header;
  Bytes bytes;        // for SHT_NOBITS, only the size counts
  VEC(uint8_t) grown; // holds the bytes, once they have been extended
  ElfRelocations relocations;
} WriterSection;

typedef struct {
  VEC(WriterSection) sections;
  VEC(Elf64_Sym) symbols;
  VEC(char) names;
  uint16_t text;          // the section of code, once there is a jump
  bool has_compiled_code; // which brings its own note on branch protection, or has none
} Writer;

// Each returns the index of what it adds.
uint16_t writer_section(Writer *writer, const char *name, uint64_t flags, Bytes bytes);
// The same, but ld -r will not join it to others of its name: it is in a group, under the name of
// a global symbol.
uint16_t writer_lone_section(Writer *writer, const char *name, uint64_t flags, Bytes bytes,
                             uint32_t symbol);
uint16_t writer_zeroed_section(Writer *writer, const char *name, size_t size);
// Each gives 0 if there is none. The second is slow, and passes over local symbols.
uint16_t writer_find_section(const Writer *writer, const char *name);
uint32_t writer_find_symbol(const Writer *writer, const char *name);
// Adds bytes to the end of a section, and returns their offset.
uint64_t writer_extend(Writer *writer, uint16_t section, Bytes bytes, uint64_t alignment);
// A hidden definition.
uint32_t writer_define(Writer *writer, const char *name, uint8_t type, uint16_t section,
                       uint64_t offset);
// Makes local each definition whose name matches one of the patterns.
void writer_localize(Writer *writer, const char *patterns);
// Lets other files see a definition.
void writer_export(Writer *writer, uint32_t symbol);
// The same, but the file that it is linked into never takes another's definition in its place.
void writer_protect(Writer *writer, uint32_t symbol);
uint32_t writer_refer(Writer *writer, const char *name, uint8_t binding, uint8_t visibility);
// A pointer to `addend` bytes past a symbol.
void writer_pointer(Writer *writer, uint16_t section, uint64_t offset, uint32_t symbol,
                    uint64_t addend);
// Adds a function that jumps to a symbol, and returns its offset in `text`. See `Cpu.jump`.
uint64_t writer_jump(Writer *writer, uint32_t symbol, const uint32_t *argument);
// The contents of .note.gnu.property for code that is made of such jumps.
typedef struct {
  uint32_t words[8];
} ProtectionNote;
ProtectionNote writer_protection_note(void);
// Also frees the writer.
void writer_save(Writer *writer, const char *path);
