// An object from clang's new driver has no constructor. It lists its kernels and variables in a
// table, which unlike its code does reach the output, and leaves it to the link to register them.
// emit/startup/walker.c has the two layouts of a record.
#include "format/gpu/offload.h"

static Bytes at_address(const Elf *elf, uint64_t address, ElfSection *latest) {
  if (address - latest->header.sh_addr >= latest->bytes.size)
    FOR_EACH_SECTION (section, elf)
      if (section.header.sh_flags & SHF_ALLOC &&
          address - section.header.sh_addr < section.bytes.size)
        *latest = section;
  return bytes_from(latest->bytes, address - latest->header.sh_addr);
}

// In position-independent code, the address of a name is the addend of a relocation.
static Bytes with_addends(const Elf *elf, ElfSection table) {
  uint8_t *copy = xmemdup(table.bytes.data, table.bytes.size, table.bytes.size);
  ElfRelocations relocations = elf_read_relocations(elf, elf_section_named(elf, ".rela.dyn"));
  FOR_EACH (each, relocations) {
    uint64_t at = each->r_offset - table.header.sh_addr;
    // A symbol's address is not known, but is not zero.
    uint64_t value = ELF64_R_SYM(each->r_info) ? 1 : (uint64_t)each->r_addend;
    if (bytes_slice(table.bytes, at, sizeof value).data)
      memcpy(copy + at, &value, sizeof value);
  }
  free(relocations.at);
  return (Bytes){copy, table.bytes.size};
}

static void read_records(const Elf *elf, ElfSection table, Names *names) {
  enum { OLD_SIZE = 32, OLD_NAME = 8, NEW_SIZE = 56, NEW_NAME = 24, NEW_LANGUAGE = 10 };
  Bytes records = with_addends(elf, table);
  ElfSection strings = {0};
  for (uint64_t at = 0; at < records.size;) {
    bool is_old = bytes_number(records, at, 8);
    uint64_t address = bytes_number(records, at + (is_old ? OLD_NAME : NEW_NAME), 8);
    if (is_old || bytes_number(records, at + NEW_LANGUAGE, 2) == OFFLOAD_CUDA)
      vec_push(names, name_of(bytes_string(at_address(elf, address, &strings), 0)));
    at += is_old ? OLD_SIZE : NEW_SIZE;
  }
  free((void *)records.data);
}

OffloadTable offload_read_table(const Elf *elf) {
  OffloadTable table = {0};
  FOR_EACH (name, text_words(OFFLOAD_TABLE_SECTIONS)) {
    ElfSection section = elf_section_named(elf, name);
    table.is_present |= section.bytes.size;
    if (section.bytes.size)
      read_records(elf, section, &table.names);
  }
  return table;
}
