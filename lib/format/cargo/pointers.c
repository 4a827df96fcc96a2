// A fatbin is reached through its wrapper. In a file that can be loaded anywhere, the loader fills
// in that pointer by a relocation: under RELA the address is the addend, and under RELR it is the
// word itself. At a fixed address there is only the word.
//
// Code can also work out a fatbin's address by itself, and another file can ask for it by name.
// Such a fatbin is pinned, and so is one to which nothing seems to point.
#include "format/cargo/pointers.h"

#include "format/gpu/cuda_elf.h"
#include "target/cpu.h"

enum { WORD = 8, RELR_SECTION = 19, ANDROID_RELA = 0x60000002, ANDROID_RELR = 0x6fffff00 };

typedef struct {
  Hold *hold;
  VEC(ElfSection) loaded; // the sections that have both an address and bytes
  uint64_t low, high;     // the addresses of all the fatbins lie between these
} Search;

// The word at an address, or nothing.
static Bytes word_at(const Search *search, uint64_t address) {
  FOR_EACH (section, search->loaded) {
    Bytes word = bytes_slice(section->bytes, address - section->header.sh_addr, WORD);
    if (word.data)
      return word;
  }
  return (Bytes){0};
}

static void pin(Search *search, uint64_t address) {
  Stowed *target = hold_fatbin_at(search->hold, 0, address);
  if (target)
    target->is_pinned = true;
}

static void add_word(Search *search, Bytes word, bool is_symbol) {
  uint64_t address = bytes_number(word, 0, WORD);
  Stowed *target = word.data ? hold_fatbin_at(search->hold, 0, address) : NULL;
  if (target && target->address == address)
    hold_add_pointer(search->hold, target, word.data, is_symbol);
  else if (!is_symbol)
    pin(search, address);
}

static void read_rela(Search *search, ElfSection table) {
  uint32_t relative = cpu_of(search->hold->elf.machine)->relative_relocation;
  Elf64_Rela each;
  for (size_t at = 0; bytes_read(table.bytes, at, &each, sizeof each); at += sizeof each) {
    uint64_t address = (uint64_t)each.r_addend;
    if (each.r_offset >= search->low && each.r_offset < search->high)
      pin(search, each.r_offset);
    if (ELF64_R_TYPE(each.r_info) != relative || address < search->low || address >= search->high)
      continue;
    add_word(search, bytes_slice(table.bytes, at + offsetof(Elf64_Rela, r_addend), WORD), false);
    // Some linkers write the addend into the word as well.
    Bytes word = word_at(search, each.r_offset);
    if (bytes_number(word, 0, WORD) == address)
      add_word(search, word, false);
  }
}

// An even entry is the address of a word. An odd one has a bit for each of the next 63 words.
static void read_relr(Search *search, ElfSection table) {
  enum { BITS = 63 };
  uint64_t next = 0;
  for (size_t at = 0; at + WORD <= table.bytes.size; at += WORD) {
    uint64_t entry = bytes_number(table.bytes, at, WORD);
    if (!(entry & 1)) {
      add_word(search, word_at(search, entry), false);
      next = entry + WORD;
      continue;
    }
    for (unsigned bit = 1; bit <= BITS; bit++, next += WORD)
      if (entry >> bit & 1)
        add_word(search, word_at(search, next), false);
  }
}

// The wrapper of a device link also has a list of its modules, which a null pointer ends.
static void read_fixed_wrappers(Search *search) {
  Bytes wrappers = elf_section_named(&search->hold->elf, WRAPPER_SECTION).bytes;
  for (size_t at = 0; at + WRAPPER_SIZE <= wrappers.size; at += WORD) {
    if (bytes_number(wrappers, at, 4) != WRAPPER_MAGIC)
      continue;
    add_word(search, bytes_slice(wrappers, at + WRAPPER_FATBIN, WORD), false);
    if (bytes_number(wrappers, at + WRAPPER_VERSION, 4) != LINKED_VERSION)
      continue;
    uint64_t list = bytes_number(wrappers, at + WRAPPER_MODULES, WORD);
    for (; bytes_number(word_at(search, list), 0, WORD); list += WORD)
      add_word(search, word_at(search, list), false);
  }
}

static void read_symbols(Search *search) {
  ElfSymbols exported = elf_symbols(&search->hold->elf, SHT_DYNSYM);
  FOR_EACH_SYMBOL (symbol, &exported, 1)
    if (symbol.section && symbol.type != STT_TLS)
      pin(search, symbol.value);
  ElfSymbols all = elf_symbols(&search->hold->elf, SHT_SYMTAB);
  FOR_EACH_SYMBOL (symbol, &all, 1)
    if (symbol.value >= search->low && symbol.value < search->high && symbol.type != STT_TLS &&
        symbol.type != STT_SECTION)
      add_word(search,
               bytes_slice(all.entries,
                           symbol.index * sizeof(Elf64_Sym) + offsetof(Elf64_Sym, st_value), WORD),
               true);
}

// Bytes that only look like such an instruction seldom give the very start of a fatbin.
static void read_code(Search *search, ElfSection code) {
  const Elf *elf = &search->hold->elf;
  Numbers addresses = cpu_of(elf->machine)
                          ->addresses_in((CodeScan){code.bytes, code.header.sh_addr, search->low,
                                                    search->high, elf->type == ET_EXEC});
  FOR_EACH (address, addresses) {
    const Stowed *target = hold_fatbin_at(search->hold, 0, address);
    if (target && target->address == address)
      pin(search, address);
  }
  free(addresses.at);
}

static void read_section(Search *search, ElfSection section) {
  uint32_t type = section.header.sh_type;
  bool is_loaded = section.header.sh_flags & SHF_ALLOC;
  if (type == SHT_RELA && is_loaded)
    read_rela(search, section);
  else if (type == RELR_SECTION)
    read_relr(search, section);
  else if (type == SHT_RELA || type == SHT_REL || type == ANDROID_RELA || type == ANDROID_RELR)
    search->hold->obstacle =
        format("it has relocations of a kind that cudald cannot adjust, in %s", section.name);
  else if (is_loaded && section.header.sh_flags & SHF_EXECINSTR)
    read_code(search, section);
}

static int by_offset(const void *a, const void *b) {
  return numbers_compare(&((const Pointer *)a)->offset, &((const Pointer *)b)->offset);
}

static void settle(Hold *hold) {
  vec_sort(hold->pointers, by_offset);
  bool *is_reached = XCNEWVEC(bool, hold->fatbins.count);
  size_t count = 0;
  FOR_EACH (pointer, hold->pointers) {
    is_reached[pointer->fatbin] |= !pointer->is_symbol;
    if (!count || hold->pointers.at[count - 1].offset != pointer->offset)
      hold->pointers.at[count++] = *pointer;
  }
  hold->pointers.count = count;
  FOR_EACH (stowed, hold->fatbins)
    stowed->is_pinned |= !is_reached[stowed - hold->fatbins.at];
  free(is_reached);
}

void linked_find_pointers(Hold *hold) {
  Search search = {hold, .low = hold->fatbins.at[0].address,
                   .high = vec_last(hold->fatbins).address + vec_last(hold->fatbins).bytes.size};
  FOR_EACH_SECTION (section, &hold->elf)
    if (section.header.sh_flags & SHF_ALLOC && section.bytes.size)
      vec_push(&search.loaded, section);
  FOR_EACH_SECTION (section, &hold->elf)
    read_section(&search, section);
  if (hold->elf.type == ET_EXEC)
    read_fixed_wrappers(&search);
  read_symbols(&search);
  settle(hold);
  free(search.loaded.at);
}
