// What follows a cut in its section moves down, and the section's size in the table shrinks. Its
// old end stays in the file as bytes that belong to nothing, so no other section has to move, nor
// any other member of an archive. Whatever points into the section moves too: the symbols in it,
// and the addend of each relocation against one of those.
#include "format/gpu/cut.h"

#include "format/gpu/cuda_elf.h"
#include "format/gpu/fatbin.h"
#include "target/cpu.h"

enum { FATBIN_ALIGNMENT = 8 };

typedef struct {
  uint8_t *object;
  const Elf *elf;
  ElfSymbols table;
  ElfSection section;
  Cuts cuts;       // those in the section, in rising order
  uint64_t *lost;  // for each number of leading cuts, their sizes together
  bool *is_inside; // for each symbol, whether it is in the section
} Cutter;

static int by_start(const void *a, const void *b) {
  uint64_t first = ((const Cut *)a)->start, second = ((const Cut *)b)->start;
  return (first > second) - (first < second);
}

// Where an offset in the section ends up.
static uint64_t moved(const Cutter *cutter, uint64_t offset) {
  uint64_t in_file = cutter->section.header.sh_offset + offset;
  return offset - cutter->lost[LOWER_BOUND(cut, cutter->cuts, cut->end <= in_file)];
}

static bool points_inside(const Cutter *cutter, const Elf64_Rela *relocation) {
  size_t symbol = ELF64_R_SYM(relocation->r_info);
  return symbol < cutter->table.count && cutter->is_inside[symbol];
}

static bool can_cut(const Cutter *cutter) {
  uint64_t end = 0;
  FOR_EACH (cut, cutter->cuts) {
    if (cut->start < end || (cut->end - cut->start) % FATBIN_ALIGNMENT)
      return false;
    end = cut->end;
  }
  FOR_EACH_SECTION (table, cutter->elf) {
    bool has_addends = table.header.sh_type == SHT_RELA;
    if (!has_addends && table.header.sh_type != SHT_REL)
      continue;
    Elf64_Rela each = {0};
    size_t size = has_addends ? sizeof(Elf64_Rela) : sizeof(Elf64_Rel);
    for (size_t at = 0; bytes_read(table.bytes, at, &each, size); at += size)
      if (table.header.sh_info == cutter->section.index ||
          (points_inside(cutter, &each) &&
           !(has_addends &&
             ELF64_R_TYPE(each.r_info) == cpu_of(cutter->elf->machine)->pointer_relocation)))
        return false;
  }
  return true;
}

static void put_number(const Cutter *cutter, Bytes part, size_t offset, uint64_t number) {
  if (bytes_slice(part, offset, sizeof number).data)
    memcpy(cutter->object + (part.data - cutter->elf->bytes.data) + offset, &number, sizeof number);
}

static void move_addends(const Cutter *cutter) {
  FOR_EACH_SECTION (table, cutter->elf) {
    Elf64_Rela each;
    for (size_t at = 0;
         table.header.sh_type == SHT_RELA && bytes_read(table.bytes, at, &each, sizeof each);
         at += sizeof each) {
      if (!points_inside(cutter, &each))
        continue;
      uint64_t base = elf_symbol(&cutter->table, ELF64_R_SYM(each.r_info)).value;
      put_number(cutter, table.bytes, at + offsetof(Elf64_Rela, r_addend),
                 moved(cutter, base + (uint64_t)each.r_addend) - moved(cutter, base));
    }
  }
}

static void move_symbols(const Cutter *cutter) {
  FOR_EACH_SYMBOL (symbol, &cutter->table, 1) {
    if (symbol.section != cutter->section.index)
      continue;
    Bytes entry = bytes_from(cutter->table.entries, symbol.index * sizeof(Elf64_Sym));
    uint64_t start = moved(cutter, symbol.value), end = moved(cutter, symbol.value + symbol.size);
    put_number(cutter, entry, offsetof(Elf64_Sym, st_value), start);
    put_number(cutter, entry, offsetof(Elf64_Sym, st_size), end - start);
  }
}

static void move_bytes(const Cutter *cutter) {
  Cuts cuts = cutter->cuts;
  FOR_EACH (cut, cuts)
    fatbin_reduce_size(cutter->object + cut->fatbin, cut->end - cut->start);
  Elf64_Shdr header = cutter->section.header;
  for (size_t i = 0; i < cuts.count; i++) {
    uint64_t next = i + 1 < cuts.count ? cuts.at[i + 1].start : header.sh_offset + header.sh_size;
    uint8_t *kept = cutter->object + cuts.at[i].end;
    memmove(kept - cutter->lost[i + 1], kept, next - cuts.at[i].end);
  }
  put_number(cutter, bytes_from(cutter->elf->bytes, cutter->elf->section_table),
             cutter->section.index * sizeof header + offsetof(Elf64_Shdr, sh_size),
             header.sh_size - cutter->lost[cuts.count]);
}

static bool open_object(Elf *elf, Bytes object) {
  return elf_open(elf, object) && elf->is_64 && cpu_of(elf->machine);
}

// False if none of the cuts is in the section.
static bool cutter_start(Cutter *cutter, const Elf *elf, ElfSection section, Cuts cuts) {
  if (!cuda_owns_section(section.name))
    return false;
  uint64_t start = section.header.sh_offset, end = start + section.bytes.size;
  Cuts inside = MAP_IF(Cuts, cut, cuts, start <= cut->fatbin && cut->end <= end, *cut);
  if (!inside.count)
    return false;
  *cutter = (Cutter){.elf = elf, elf_symbols(elf, SHT_SYMTAB), section, .cuts = inside};
  cutter->is_inside = XCNEWVEC(bool, cutter->table.count + 1);
  FOR_EACH_SYMBOL (symbol, &cutter->table, 1)
    cutter->is_inside[symbol.index] = symbol.section == section.index;
  cutter->lost = XCNEWVEC(uint64_t, inside.count + 1);
  for (size_t i = 0; i < inside.count; i++)
    cutter->lost[i + 1] = cutter->lost[i] + inside.at[i].end - inside.at[i].start;
  return true;
}

static void cutter_free(Cutter *cutter) {
  free(cutter->is_inside);
  free(cutter->lost);
  free(cutter->cuts.at);
}

bool cuts_are_safe(Cuts cuts, Bytes object) {
  Elf elf;
  if (!open_object(&elf, object))
    return false;
  vec_sort(cuts, by_start);
  bool are_safe = true;
  FOR_EACH_SECTION (section, &elf) {
    Cutter cutter;
    if (!cutter_start(&cutter, &elf, section, cuts))
      continue;
    are_safe &= can_cut(&cutter);
    cutter_free(&cutter);
  }
  return are_safe;
}

void cuts_apply(Cuts cuts, uint8_t *object, size_t size) {
  Elf elf;
  if (!open_object(&elf, (Bytes){object, size}))
    return;
  vec_sort(cuts, by_start);
  FOR_EACH_SECTION (section, &elf) {
    Cutter cutter;
    if (!cutter_start(&cutter, &elf, section, cuts))
      continue;
    cutter.object = object;
    if (can_cut(&cutter)) {
      move_addends(&cutter);
      move_symbols(&cutter);
      move_bytes(&cutter);
    }
    cutter_free(&cutter);
  }
}
