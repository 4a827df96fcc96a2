// What points into a section is its symbols, and the addends of the relocations against its own
// symbol. A relocation against any other symbol follows that.
#include "format/cargo/object.h"

#include "target/cpu.h"

// The later sections keep their alignment in the file, up to this.
enum { FILE_ALIGNMENT = 8 };

static const char odd_reference[] =
    "its GPU code is referred to in a way that cudald cannot adjust";

static bool holds_fatbins(const Hold *hold, size_t section) {
  size_t at = LOWER_BOUND(each, hold->fatbins, each->section < section);
  return at < hold->fatbins.count && hold->fatbins.at[at].section == section;
}

static void add_pointer(Hold *hold, size_t section, uint64_t address, const uint8_t *word,
                        bool is_symbol) {
  const Stowed *target = hold_fatbin_at(hold, section, address);
  if (target && target->address == address)
    hold_add_pointer(hold, target, word, is_symbol);
  else
    hold->obstacle = odd_reference;
}

static void read_relocations(Hold *hold, ElfSection table, const ElfSymbols *symbols,
                             const bool *is_inside) {
  bool has_addends = table.header.sh_type == SHT_RELA;
  size_t size = has_addends ? sizeof(Elf64_Rela) : sizeof(Elf64_Rel);
  if (table.bytes.size && holds_fatbins(hold, table.header.sh_info))
    hold->obstacle = odd_reference;
  Elf64_Rela each = {0};
  for (size_t at = 0; bytes_read(table.bytes, at, &each, size); at += size) {
    size_t index = ELF64_R_SYM(each.r_info);
    if (index >= symbols->count || !is_inside[index])
      continue;
    ElfSymbol symbol = elf_symbol(symbols, index);
    if (!has_addends ||
        ELF64_R_TYPE(each.r_info) != cpu_of(hold->elf.machine)->pointer_relocation ||
        (symbol.type != STT_SECTION && each.r_addend))
      hold->obstacle = odd_reference;
    else if (symbol.type == STT_SECTION)
      add_pointer(hold, symbol.section, (uint64_t)each.r_addend,
                  table.bytes.data + at + offsetof(Elf64_Rela, r_addend), false);
  }
}

void object_find_pointers(Hold *hold) {
  ElfSymbols symbols = elf_symbols(&hold->elf, SHT_SYMTAB);
  bool *is_inside = XCNEWVEC(bool, symbols.count + 1);
  FOR_EACH_SYMBOL (symbol, &symbols, 1) {
    is_inside[symbol.index] = holds_fatbins(hold, symbol.section);
    if (is_inside[symbol.index] && symbol.type != STT_SECTION && (symbol.value || symbol.size))
      add_pointer(hold, symbol.section, symbol.value,
                  symbols.entries.data + symbol.index * sizeof(Elf64_Sym) +
                      offsetof(Elf64_Sym, st_value),
                  true);
  }
  FOR_EACH_SECTION (table, &hold->elf)
    if (table.header.sh_type == SHT_RELA || table.header.sh_type == SHT_REL)
      read_relocations(hold, table, &symbols, is_inside);
  free(is_inside);
}

Rope object_rewrite(const Hold *hold) {
  Splices splices = {0};
  Shifts shifts = {0};
  Stowages stowages = hold_stow(hold, &splices);
  FOR_EACH (stowage, stowages) {
    Elf64_Shdr old = stowage->section.header;
    uint64_t size = rope_size(stowage->contents), padding = (old.sh_size - size) % FILE_ALIGNMENT;
    Splice splice = {old.sh_offset, .size = old.sh_size};
    vec_append(&splice.with, stowage->contents);
    vec_push(&splice.with, (Bytes){NULL, padding});
    vec_push(&splices, splice);
    vec_push(&shifts, (Shift){old.sh_offset + old.sh_size, size + padding - old.sh_size});
  }
  hold_patch_headers(hold, stowages, shifts, &splices);
  return splices_apply(splices, hold->elf.bytes);
}
