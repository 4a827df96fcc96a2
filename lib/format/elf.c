// An ELF file starts with a header, which says where the table of sections is. Each entry of that
// table gives a section's type, its place in the file, and its name as an offset into a section of
// strings. Three kinds of section matter to a link:
//
// - A symbol table lists names, the local ones first. A symbol whose section is 0 is undefined. An
//   object's table is SHT_SYMTAB; the dynamic loader reads a smaller one, SHT_DYNSYM.
// - A relocation section says where in another section the linker must put a symbol's address.
// - The dynamic section of a shared library or program names the libraries that it needs.
//
// Host objects and GPU machine code are both ELF. They are read here and not by libbfd, which gives
// neither visibility nor DT_NEEDED, and takes eight times as long over a symbol table.
#include "format/elf.h"

#include "base/text.h"

static Elf64_Shdr section_header(const Elf *elf, size_t index) {
  Bytes table = bytes_from(elf->bytes, elf->section_table);
  Elf64_Shdr wide;
  if (elf->is_64) {
    bytes_read(table, index * sizeof wide, &wide, sizeof wide);
    return wide;
  }
  Elf32_Shdr s;
  bytes_read(table, index * sizeof s, &s, sizeof s);
  return (Elf64_Shdr){s.sh_name, s.sh_type, s.sh_flags, s.sh_addr,      s.sh_offset,
                      s.sh_size, s.sh_link, s.sh_info,  s.sh_addralign, s.sh_entsize};
}

static bool is_empty(Elf64_Shdr header) {
  return header.sh_type == SHT_NOBITS || header.sh_type == SHT_NULL;
}

static Bytes section_bytes(const Elf *elf, Elf64_Shdr header) {
  return is_empty(header) ? (Bytes){0} : bytes_slice(elf->bytes, header.sh_offset, header.sh_size);
}

// A string table is cut after its last NUL, so that a name needs no search for its end.
static Bytes string_table(const Elf *elf, size_t index) {
  Bytes table = section_bytes(elf, section_header(elf, index));
  while (table.size && table.data[table.size - 1])
    table.size--;
  return table;
}

static const char *string_at(Bytes table, size_t offset) {
  return offset < table.size ? (const char *)table.data + offset : "";
}

bool elf_open(Elf *elf, Bytes bytes) {
  *elf = (Elf){.bytes = bytes, .is_64 = bytes_number(bytes, EI_CLASS, 1) == ELFCLASS64};
  Elf64_Ehdr wide;
  Elf32_Ehdr narrow;
  bool complete = bytes_read(bytes, 0, &wide, sizeof wide);
  bytes_read(bytes, 0, &narrow, sizeof narrow);
  if (!complete || !bytes_start_with(bytes, ELFMAG) || wide.e_ident[EI_DATA] != ELFDATA2LSB)
    return false;
  elf->type = wide.e_type;
  elf->machine = wide.e_machine;
  elf->version = wide.e_version;
  elf->section_table = elf->is_64 ? wide.e_shoff : narrow.e_shoff;
  if (!elf->section_table)
    return true;

  // Numbers too large for the file header are kept in section 0.
  size_t count = elf->is_64 ? wide.e_shnum : narrow.e_shnum;
  size_t names = elf->is_64 ? wide.e_shstrndx : narrow.e_shstrndx;
  count = count ? count : section_header(elf, 0).sh_size;
  names = names == SHN_XINDEX ? section_header(elf, 0).sh_link : names;
  size_t entry_size = elf->is_64 ? sizeof(Elf64_Shdr) : sizeof(Elf32_Shdr);
  if (!count || count > bytes_from(bytes, elf->section_table).size / entry_size)
    return false;
  elf->section_count = count;
  elf->section_names = string_table(elf, names);
  return true;
}

bool elf_is_whole(const Elf *elf) {
  FOR_EACH_SECTION (section, elf)
    if (section.header.sh_size && !is_empty(section.header) && !section.bytes.data)
      return false;
  return true;
}

bool elf_has_all_segments(const Elf *elf) {
  Elf64_Ehdr header;
  return elf->is_64 && bytes_read(elf->bytes, 0, &header, sizeof header) &&
         bytes_slice(elf->bytes, header.e_phoff, (uint64_t)header.e_phnum * header.e_phentsize)
             .data;
}

ElfSection elf_section(const Elf *elf, size_t index) {
  if (index >= elf->section_count)
    return (ElfSection){.name = ""};
  Elf64_Shdr header = section_header(elf, index);
  return (ElfSection){string_at(elf->section_names, header.sh_name), header,
                      section_bytes(elf, header), index};
}

ElfSection elf_section_named(const Elf *elf, const char *name) {
  FOR_EACH_SECTION (section, elf)
    if (text_equal(section.name, name))
      return section;
  return (ElfSection){.name = ""};
}

ElfSection elf_section_of_type(const Elf *elf, uint32_t type) {
  size_t i = 1;
  while (i < elf->section_count && section_header(elf, i).sh_type != type)
    i++;
  return elf_section(elf, i);
}

ElfSymbols elf_symbols(const Elf *elf, uint32_t type) {
  ElfSection table = elf_section_of_type(elf, type);
  bool has_wide_indexes = type == SHT_SYMTAB && elf->section_count >= SHN_LORESERVE;
  return (ElfSymbols){
      .entries = table.bytes,
      .names = string_table(elf, table.header.sh_link),
      .wide_indexes =
          has_wide_indexes ? elf_section_of_type(elf, SHT_SYMTAB_SHNDX).bytes : (Bytes){0},
      .is_64 = elf->is_64,
      .count = table.bytes.size / (elf->is_64 ? sizeof(Elf64_Sym) : sizeof(Elf32_Sym)),
      .first_global = table.header.sh_info,
  };
}

ElfSymbol elf_symbol(const ElfSymbols *symbols, size_t index) {
  Elf64_Sym wide;
  if (symbols->is_64) {
    bytes_read(symbols->entries, index * sizeof wide, &wide, sizeof wide);
  } else {
    Elf32_Sym s;
    bytes_read(symbols->entries, index * sizeof s, &s, sizeof s);
    wide = (Elf64_Sym){s.st_name, s.st_info, s.st_other, s.st_shndx, s.st_value, s.st_size};
  }
  uint32_t section = wide.st_shndx;
  if (section == SHN_XINDEX)
    section = (uint32_t)bytes_number(symbols->wide_indexes, 4 * index, 4);
  return (ElfSymbol){
      .name = string_at(symbols->names, wide.st_name),
      .value = wide.st_value,
      .size = wide.st_size,
      .section = section,
      .binding = ELF64_ST_BIND(wide.st_info),
      .type = ELF64_ST_TYPE(wide.st_info),
      .other = wide.st_other,
      .is_common = wide.st_shndx == SHN_COMMON,
      .index = index,
  };
}

Bytes elf_symbol_bytes(const Elf *elf, ElfSymbol symbol) {
  ElfSection section = elf_section(elf, symbol.section);
  return bytes_slice(section.bytes, symbol.value - section.header.sh_addr, symbol.size);
}

ElfRelocations elf_read_relocations(const Elf *elf, ElfSection table) {
  ElfRelocations relocations = {0};
  uint32_t type = elf->is_64 ? table.header.sh_type : SHT_NULL;
  size_t size = type == SHT_RELA ? sizeof(Elf64_Rela) : sizeof(Elf64_Rel);
  Elf64_Rela entry = {0};
  for (size_t at = 0;
       (type == SHT_RELA || type == SHT_REL) && bytes_read(table.bytes, at, &entry, size);
       at += size)
    vec_push(&relocations, entry);
  return relocations;
}

ElfRelocations elf_relocations(const Elf *elf, size_t section) {
  FOR_EACH_SECTION (table, elf)
    if (table.header.sh_type == SHT_RELA && table.header.sh_info == section)
      return elf_read_relocations(elf, table);
  return (ElfRelocations){0};
}

void elf_read_globals(const Elf *elf, Symbols *symbols) {
  enum { HIDDEN_VERSION = 0x8000 };
  bool is_shared = elf->type == ET_DYN;
  ElfSymbols table = elf_symbols(elf, is_shared ? SHT_DYNSYM : SHT_SYMTAB);
  Bytes versions = is_shared ? elf_section_of_type(elf, SHT_GNU_versym).bytes : (Bytes){0};
  FOR_EACH_SYMBOL (symbol, &table, table.first_global) {
    uint64_t version = bytes_number(versions, 2 * symbol.index, 2);
    unsigned visibility = ELF64_ST_VISIBILITY(symbol.other);
    // An object spells versions out: name@@V is the default, name@V an old one or a reference.
    const char *at_sign = strchrnul(symbol.name, '@');
    bool is_versioned = symbol.section ? version & HIDDEN_VERSION || (*at_sign && at_sign[1] != '@')
                                       : version > VER_NDX_GLOBAL;
    unsigned flags =
        (symbol.section ? SYMBOL_DEFINED : 0) | (symbol.binding == STB_WEAK ? SYMBOL_WEAK : 0) |
        (symbol.is_common ? SYMBOL_COMMON : 0) | (is_versioned ? SYMBOL_VERSIONED : 0) |
        (visibility == STV_HIDDEN || visibility == STV_INTERNAL ? SYMBOL_HIDDEN : 0) |
        (visibility == STV_PROTECTED ? SYMBOL_PROTECTED : 0) |
        (symbol.type == STT_FUNC || symbol.type == STT_GNU_IFUNC ? SYMBOL_FUNCTION : 0);
    Bytes name = {(const uint8_t *)symbol.name, (size_t)(at_sign - symbol.name)};
    if (symbol.binding != STB_LOCAL && name.size)
      vec_push(symbols, (Symbol){name_of_bytes(name), flags});
  }
}

Bytes elf_weaken(Bytes object, Names names) {
  uint8_t *copy = xmemdup(object.data, object.size, object.size);
  Elf elf;
  elf_open(&elf, object);
  ElfSymbols table = elf_symbols(&elf, SHT_SYMTAB);
  for (size_t i = table.first_global; elf.is_64 && i < table.count; i++) {
    ElfSymbol symbol = elf_symbol(&table, i);
    size_t entry = (size_t)(table.entries.data - object.data) + i * sizeof(Elf64_Sym);
    if (vec_contains(names, name_of(symbol.name)))
      copy[entry + offsetof(Elf64_Sym, st_info)] = (uint8_t)ELF64_ST_INFO(STB_WEAK, symbol.type);
  }
  return (Bytes){copy, object.size};
}
