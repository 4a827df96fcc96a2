// The object is laid out as the file header, the contents of each section, and the table of
// sections; elf.c describes the parts. The caller adds sections of code and data, and symbols. The
// tables that describe them are added on saving: the symbols, one of relocations for each section
// that has any, and the strings. libbfd's public interface cannot make a symbol hidden.
#include "format/elf_writer.h"

#include "base/file.h"
#include "target/cpu.h"

#include <sys/param.h>

enum { ALIGNMENT = 8 };

// Sections and symbols share one string table. Index 0 of each table is the empty entry.
static uint32_t add_name(Writer *writer, const char *name) {
  if (!writer->names.count)
    vec_push(&writer->names, '\0');
  uint32_t offset = (uint32_t)writer->names.count;
  vec_extend(&writer->names, name, strlen(name) + 1);
  return offset;
}

static uint16_t add_section(Writer *writer, const char *name, Elf64_Shdr header, Bytes bytes) {
  header.sh_name = add_name(writer, name);
  header.sh_addralign = ALIGNMENT;
  vec_push(&writer->sections, (WriterSection){name, header, .bytes = bytes});
  return (uint16_t)writer->sections.count;
}

uint16_t writer_section(Writer *writer, const char *name, uint64_t flags, Bytes bytes) {
  return add_section(writer, name, (Elf64_Shdr){.sh_type = SHT_PROGBITS, .sh_flags = flags}, bytes);
}

uint16_t writer_zeroed_section(Writer *writer, const char *name, size_t size) {
  Elf64_Shdr header = {.sh_type = SHT_NOBITS, .sh_flags = SHF_ALLOC | SHF_WRITE};
  return add_section(writer, name, header, (Bytes){NULL, size});
}

// A group's section lists its kind and its members, and comes before those.
uint16_t writer_lone_section(Writer *writer, const char *name, uint64_t flags, Bytes bytes,
                             uint32_t symbol) {
  uint32_t list[] = {GRP_COMDAT, (uint32_t)writer->sections.count + 2};
  Elf64_Shdr header = {.sh_type = SHT_GROUP, .sh_info = symbol, .sh_entsize = sizeof *list};
  add_section(writer, ".group", header,
              (Bytes){xmemdup(list, sizeof list, sizeof list), sizeof list});
  return writer_section(writer, name, flags | SHF_GROUP, bytes);
}

uint16_t writer_find_section(const Writer *writer, const char *name) {
  const WriterSection *section = FIND(each, writer->sections, text_equal(each->name, name));
  return section ? (uint16_t)(section - writer->sections.at + 1) : 0;
}

uint64_t writer_extend(Writer *writer, uint16_t section, Bytes bytes, uint64_t alignment) {
  WriterSection *target = &writer->sections.at[section - 1];
  target->header.sh_addralign = MAX(target->header.sh_addralign, alignment);
  uint64_t offset = roundup(target->bytes.size, MAX(alignment, 1));
  if (target->header.sh_type == SHT_NOBITS) {
    target->bytes.size = offset + bytes.size;
    return offset;
  }
  if (!target->grown.count && target->bytes.size)
    vec_extend(&target->grown, target->bytes.data, target->bytes.size);
  while (target->grown.count < offset)
    vec_push(&target->grown, 0);
  if (bytes.size)
    vec_extend(&target->grown, bytes.data, bytes.size);
  target->bytes = (Bytes){target->grown.at, target->grown.count};
  return offset;
}

static bool is_local(const Elf64_Sym *symbol) {
  return ELF64_ST_BIND(symbol->st_info) == STB_LOCAL;
}

uint32_t writer_find_symbol(const Writer *writer, const char *name) {
  const Elf64_Sym *symbol = FIND(
      each, writer->symbols, !is_local(each) && text_equal(writer->names.at + each->st_name, name));
  return symbol ? (uint32_t)(symbol - writer->symbols.at) : 0;
}

static uint32_t add_symbol(Writer *writer, Elf64_Sym symbol) {
  if (!writer->symbols.count)
    vec_push(&writer->symbols, (Elf64_Sym){0});
  vec_push(&writer->symbols, symbol);
  return (uint32_t)writer->symbols.count - 1;
}

uint32_t writer_define(Writer *writer, const char *name, uint8_t type, uint16_t section,
                       uint64_t offset) {
  uint8_t info = (uint8_t)ELF64_ST_INFO(STB_GLOBAL, type);
  return add_symbol(writer,
                    (Elf64_Sym){add_name(writer, name), info, STV_HIDDEN, section, offset, 0});
}

void writer_localize(Writer *writer, const char *patterns) {
  FOR_EACH (symbol, writer->symbols) {
    if (symbol->st_shndx && text_matches(writer->names.at + symbol->st_name, patterns)) {
      symbol->st_info = (uint8_t)ELF64_ST_INFO(STB_LOCAL, ELF64_ST_TYPE(symbol->st_info));
      symbol->st_other = STV_DEFAULT;
    }
  }
}

void writer_export(Writer *writer, uint32_t symbol) {
  writer->symbols.at[symbol].st_other = STV_DEFAULT;
}

void writer_protect(Writer *writer, uint32_t symbol) {
  writer->symbols.at[symbol].st_other = STV_PROTECTED;
}

uint32_t writer_refer(Writer *writer, const char *name, uint8_t binding, uint8_t visibility) {
  uint8_t info = (uint8_t)ELF64_ST_INFO(binding, STT_NOTYPE);
  return add_symbol(writer, (Elf64_Sym){add_name(writer, name), info, visibility, SHN_UNDEF, 0, 0});
}

void writer_pointer(Writer *writer, uint16_t section, uint64_t offset, uint32_t symbol,
                    uint64_t addend) {
  vec_push(&writer->sections.at[section - 1].relocations,
           (Elf64_Rela){offset, ELF64_R_INFO(symbol, cpu->pointer_relocation), (int64_t)addend});
}

uint64_t writer_jump(Writer *writer, uint32_t symbol, const uint32_t *argument) {
  if (!writer->text)
    writer->text = writer_section(writer, ".text", SHF_ALLOC | SHF_EXECINSTR, (Bytes){0});
  uint64_t start = writer_extend(writer, writer->text, cpu->jump(argument), 1);
  WriterSection *text = &writer->sections.at[writer->text - 1];
  vec_push(&text->relocations,
           (Elf64_Rela){text->bytes.size - cpu->jump_field_size,
                        ELF64_R_INFO(symbol, cpu->jump_relocation), cpu->jump_addend});
  return start;
}

// A note is the sizes of its owner's name and of its contents, its type, and then those two. Here
// the contents are one property: its type, its size, its value, and padding.
ProtectionNote writer_protection_note(void) {
  const uint32_t owner = 'G' | 'N' << 8 | 'U' << 16, word = sizeof(uint32_t);
  return (ProtectionNote){{word, 4 * word, NT_GNU_PROPERTY_TYPE_0, owner, cpu->protection_property,
                           word, cpu->protection_features, 0}};
}

#define BYTES_OF(vec) ((Bytes){(const uint8_t *)(vec).at, (vec).count * sizeof *(vec).at})

// ELF wants the local symbols first. Returns how many there are, with the empty entry.
static uint32_t put_locals_first(Writer *writer) {
  size_t count = writer->symbols.count;
  if (!count)
    return 0;
  uint32_t locals = 0;
  FOR_EACH (symbol, writer->symbols)
    locals += is_local(symbol);
  Elf64_Sym *old = XDUPVEC(Elf64_Sym, writer->symbols.at, count);
  uint32_t *places = XNEWVEC(uint32_t, count), next_local = 0, next_global = locals;
  for (size_t i = 0; i < count; i++) {
    places[i] = is_local(&old[i]) ? next_local++ : next_global++;
    writer->symbols.at[places[i]] = old[i];
  }
  FOR_EACH (section, writer->sections) {
    if (section->header.sh_type == SHT_GROUP)
      section->header.sh_info = places[section->header.sh_info];
    FOR_EACH (each, section->relocations)
      each->r_info = ELF64_R_INFO(places[ELF64_R_SYM(each->r_info)], ELF64_R_TYPE(each->r_info));
  }
  free(old);
  free(places);
  return locals;
}

// Returns the index of the string table, which comes last.
static uint16_t add_tables(Writer *writer) {
  writer_section(writer, ".note.GNU-stack", 0, (Bytes){0});
  size_t count = writer->sections.count;
  Elf64_Shdr header = {
      .sh_type = SHT_SYMTAB, .sh_info = put_locals_first(writer), .sh_entsize = sizeof(Elf64_Sym)};
  uint16_t symbols =
      writer->symbols.count ? add_section(writer, ".symtab", header, BYTES_OF(writer->symbols)) : 0;
  for (size_t i = 0; i < count; i++) {
    WriterSection target = writer->sections.at[i];
    if (target.header.sh_type == SHT_GROUP)
      writer->sections.at[i].header.sh_link = symbols;
    header = (Elf64_Shdr){.sh_type = SHT_RELA,
                          .sh_flags = SHF_INFO_LINK,
                          .sh_link = symbols,
                          .sh_info = (uint32_t)i + 1,
                          .sh_entsize = sizeof(Elf64_Rela)};
    if (target.relocations.count)
      add_section(writer, format(".rela%s", target.name), header, BYTES_OF(target.relocations));
  }
  uint16_t names = add_section(writer, ".strtab", (Elf64_Shdr){.sh_type = SHT_STRTAB}, (Bytes){0});
  vec_last(writer->sections).bytes = BYTES_OF(writer->names);
  if (symbols)
    writer->sections.at[symbols - 1].header.sh_link = names;
  return names;
}

static size_t stored_size(const WriterSection *section) {
  return section->header.sh_type == SHT_NOBITS ? 0 : section->bytes.size;
}

static size_t padding(const WriterSection *section) {
  return -stored_size(section) % ALIGNMENT;
}

void writer_save(Writer *writer, const char *path) {
  static const uint8_t zeros[sizeof(Elf64_Shdr)];
  ProtectionNote note = writer_protection_note();
  if (writer->text && !writer->has_compiled_code)
    add_section(writer, NOTE_GNU_PROPERTY_SECTION_NAME,
                (Elf64_Shdr){.sh_type = SHT_NOTE, .sh_flags = SHF_ALLOC},
                (Bytes){(const uint8_t *)&note, sizeof note});
  uint16_t names = add_tables(writer);
  uint64_t offset = sizeof(Elf64_Ehdr);
  FOR_EACH (section, writer->sections) {
    section->header.sh_offset = offset;
    section->header.sh_size = section->bytes.size;
    offset += stored_size(section) + padding(section);
  }
  Elf64_Ehdr header = {
      .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
      .e_type = ET_REL,
      .e_machine = cpu->machine,
      .e_version = EV_CURRENT,
      .e_shoff = offset,
      .e_ehsize = sizeof(Elf64_Ehdr),
      .e_shentsize = sizeof(Elf64_Shdr),
      .e_shnum = (uint16_t)(names + 1),
      .e_shstrndx = names,
  };

  FILE *file = file_create(path);
  file_append(file, (Bytes){(const uint8_t *)&header, sizeof header});
  FOR_EACH (section, writer->sections) {
    file_append(file, (Bytes){section->bytes.data, stored_size(section)});
    file_append(file, (Bytes){zeros, padding(section)});
  }
  file_append(file, (Bytes){zeros, sizeof zeros});
  FOR_EACH (section, writer->sections)
    file_append(file, (Bytes){(const uint8_t *)&section->header, sizeof section->header});
  file_finish(file, path);
  FOR_EACH (section, writer->sections)
    free(section->grown.at);
  free(writer->sections.at);
  free(writer->symbols.at);
  free(writer->names.at);
}
