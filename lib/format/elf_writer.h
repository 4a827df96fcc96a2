// Writes a small relocatable ELF object, so that no compiler or assembler has to run.
#pragma once

#include "format/elf.h"

typedef struct {
  const char *name;
  Elf64_Shdr header;
  Bytes bytes; // for SHT_NOBITS, only the size counts
  ElfRelocations relocations;
} WriterSection;

typedef struct {
  VEC(WriterSection) sections;
  VEC(Elf64_Sym) symbols;
  VEC(char) names;
  uint16_t text; // the section of code, once there is a jump
  VEC(uint8_t) code;
} Writer;

// Each returns the index of what it adds.
uint16_t writer_section(Writer *writer, const char *name, uint64_t flags, Bytes bytes);
uint16_t writer_zeroed_section(Writer *writer, const char *name, size_t size);
// A hidden definition.
uint32_t writer_define(Writer *writer, const char *name, uint8_t type, uint16_t section,
                       uint64_t offset);
// Lets other files see a definition.
void writer_export(Writer *writer, uint32_t symbol);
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
