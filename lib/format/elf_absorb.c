// Each section that is loaded goes to the end of the writer's section of the same name, or becomes
// a new one. Its symbols and relocations move by as much as its bytes have.
#include "format/elf_absorb.h"

#include "base/text.h"
#include "target/cpu.h"

// Where one of the object's sections has gone. `section` is 0 if it has been left out.
typedef struct {
  uint16_t section;
  uint64_t offset;
} Place;

// The object's note says which kinds of branch protection its compiler has allowed for. The
// writer's own jumps allow for all. So the first object's note, or its lack of one, holds for the
// whole, and an object that may allow for less must come first.
static Place take_section(Writer *writer, ElfSection section) {
  Elf64_Shdr header = section.header;
  uint16_t index = writer_find_section(writer, section.name);
  if (!(header.sh_flags & SHF_ALLOC) || (header.sh_type == SHT_NOTE && writer->has_compiled_code))
    return (Place){0};
  if (!index) {
    uint64_t flags = header.sh_flags & (SHF_ALLOC | SHF_WRITE | SHF_EXECINSTR);
    index = writer_section(writer, xstrdup(section.name), flags, (Bytes){0});
    writer->sections.at[index - 1].header.sh_type = header.sh_type;
  }
  Bytes bytes = header.sh_type == SHT_NOBITS ? (Bytes){NULL, header.sh_size} : section.bytes;
  return (Place){index, writer_extend(writer, index, bytes, header.sh_addralign)};
}

// Returns its index in the writer, or 0 if it lies in a section that has been left out.
static uint32_t take_symbol(Writer *writer, ElfSymbol symbol, Place place) {
  if (symbol.section && !place.section)
    return 0;
  uint32_t index = symbol.binding == STB_LOCAL ? 0 : writer_find_symbol(writer, symbol.name);
  if (index && !symbol.section)
    return index;
  if (!index)
    index = writer_refer(writer, symbol.name, symbol.binding, symbol.other);
  Elf64_Sym *entry = &writer->symbols.at[index];
  entry->st_info = (uint8_t)ELF64_ST_INFO(symbol.binding, symbol.type);
  entry->st_shndx = place.section;
  entry->st_value = symbol.type == STT_SECTION ? 0 : place.offset + symbol.value;
  entry->st_size = symbol.size;
  return index;
}

static Place place_of(const Elf *elf, const Place *places, size_t section) {
  return section < elf->section_count ? places[section] : (Place){0};
}

// A section's own symbol still stands for the start of the section, so the addend makes up for it.
static bool take_relocations(Writer *writer, const Elf *elf, const Place *places,
                             const uint32_t *symbols) {
  ElfSymbols table = elf_symbols(elf, SHT_SYMTAB);
  FOR_EACH_SECTION (section, elf) {
    Place place = places[section.index];
    if (!place.section)
      continue;
    FOR_EACH (each, elf_relocations(elf, section.index)) {
      size_t old = ELF64_R_SYM(each->r_info);
      if (old >= table.count || !symbols[old])
        return false;
      ElfSymbol symbol = elf_symbol(&table, old);
      Elf64_Rela moved = {each->r_offset + place.offset,
                          ELF64_R_INFO(symbols[old], ELF64_R_TYPE(each->r_info)), each->r_addend};
      if (symbol.type == STT_SECTION)
        moved.r_addend += (int64_t)place_of(elf, places, symbol.section).offset;
      vec_push(&writer->sections.at[place.section - 1].relocations, moved);
    }
  }
  return true;
}

// `private_sections` is NULL unless the object is to be private.
static bool absorb(Writer *writer, Bytes object, const char *private_sections) {
  Elf elf;
  if (!elf_open(&elf, object) || !elf_is_whole(&elf) || elf.type != ET_REL ||
      elf.machine != cpu->machine)
    return false;
  Place *places = XCNEWVEC(Place, elf.section_count + 1);
  FOR_EACH_SECTION (section, &elf) {
    if (private_sections && text_matches(section.name, private_sections))
      section.name = section.header.sh_flags & SHF_WRITE ? ".data" : ".rodata";
    places[section.index] = take_section(writer, section);
  }
  writer->has_compiled_code = true;
  ElfSymbols table = elf_symbols(&elf, SHT_SYMTAB);
  uint32_t *symbols = XCNEWVEC(uint32_t, table.count + 1);
  FOR_EACH_SYMBOL (symbol, &table, 1) {
    if (private_sections && symbol.section)
      symbol.binding = STB_LOCAL;
    if (symbol.type != STT_FILE)
      symbols[symbol.index] = take_symbol(writer, symbol, place_of(&elf, places, symbol.section));
  }
  bool is_taken = take_relocations(writer, &elf, places, symbols);
  free(places);
  free(symbols);
  return is_taken;
}

bool writer_absorb(Writer *writer, Bytes object) {
  return absorb(writer, object, NULL);
}

bool writer_absorb_privately(Writer *writer, Bytes object, const char *patterns) {
  return absorb(writer, object, patterns);
}
