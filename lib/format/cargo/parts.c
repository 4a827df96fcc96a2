#include "format/cargo/parts.h"

#include "format/gpu/cuda_elf.h"
#include "target/cpu.h"

#include <sys/param.h>

enum { FATBIN_ALIGNMENT = 8 };

static void read_section(Hold *hold, ElfSection section) {
  uint64_t start = hold->elf.type == ET_REL ? 0 : section.header.sh_addr;
  Fatbins fatbins = section_fatbins(section);
  FOR_EACH (fatbin, fatbins) {
    uint64_t at = fatbin->offset - section.header.sh_offset;
    vec_push(&hold->fatbins,
             (Stowed){*fatbin, bytes_slice(section.bytes, at, fatbin->size), section.index,
                      start + at, .is_module = text_equal(section.name, MODULE_SECTION)});
    hold->obstacle = fatbin->damage;
  }
  free(fatbins.at);
}

Hold hold_read(Bytes file) {
  Hold hold = {0};
  if (!elf_open(&hold.elf, file) || !elf_is_whole(&hold.elf))
    return (Hold){.obstacle = "it is truncated, or its ELF headers are damaged"};
  if (!hold.elf.section_count)
    return (Hold){.obstacle = "its table of sections has been removed"};
  FOR_EACH_SECTION (section, &hold.elf)
    if (section_holds_fatbins(section.name) && !hold.obstacle)
      read_section(&hold, section);
  if (hold.fatbins.count && (!hold.elf.is_64 || !cpu_of(hold.elf.machine)))
    hold.obstacle = "it is for a CPU that cudald does not know";
  for (size_t i = 1; i < hold.fatbins.count && hold.elf.type != ET_REL; i++)
    if (hold.fatbins.at[i].address <= hold.fatbins.at[i - 1].address)
      hold.obstacle = "its sections are not in the order of their addresses";
  return hold;
}

Stowed *hold_fatbin_at(const Hold *hold, size_t section, uint64_t address) {
  size_t at = LOWER_BOUND(each, hold->fatbins,
                          section && each->section != section
                              ? each->section < section
                              : each->address + each->bytes.size <= address);
  Stowed *found = at < hold->fatbins.count ? &hold->fatbins.at[at] : NULL;
  return found && (!section || found->section == section) && found->address <= address ? found
                                                                                       : NULL;
}

void hold_add_pointer(Hold *hold, const Stowed *target, const uint8_t *word, bool is_symbol) {
  vec_push(&hold->pointers, (Pointer){(uint64_t)(word - hold->elf.bytes.data),
                                      (size_t)(target - hold->fatbins.at), is_symbol});
}

static uint64_t new_size(const Stowed *stowed) {
  return stowed->replacement.count ? rope_size(stowed->replacement) : stowed->bytes.size;
}

// Notes in `addresses` where each of the section's fatbins goes.
static Stowage stow_section(const Hold *hold, ElfSection section, uint64_t *addresses) {
  Stowage stowage = {.section = section};
  uint64_t start = hold->elf.type == ET_REL ? 0 : section.header.sh_addr, end = start;
  FOR_EACH (stowed, hold->fatbins) {
    if (stowed->section != section.index)
      continue;
    uint64_t address =
        stowed->is_pinned ? stowed->address : roundup(end, (uint64_t)FATBIN_ALIGNMENT);
    if (address < end) {
      stowage.overruns_pinned = true;
      break;
    }
    vec_push(&stowage.contents, (Bytes){NULL, address - end});
    if (stowed->replacement.count)
      vec_append(&stowage.contents, stowed->replacement);
    else
      vec_push(&stowage.contents, stowed->bytes);
    addresses[stowed - hold->fatbins.at] = address;
    end = address + new_size(stowed);
  }
  return stowage;
}

static int by_offset(const void *a, const void *b) {
  return numbers_compare(&((const Stowage *)a)->section.header.sh_offset,
                         &((const Stowage *)b)->section.header.sh_offset);
}

Stowages hold_stow(const Hold *hold, Splices *splices) {
  Numbers addresses = MAP(Numbers, each, hold->fatbins, each->address);
  Stowages stowages = {0};
  FOR_EACH (stowed, hold->fatbins)
    if (stowed->replacement.count &&
        (!stowages.count || vec_last(stowages).section.index != stowed->section))
      vec_push(&stowages,
               stow_section(hold, elf_section(&hold->elf, stowed->section), addresses.at));
  vec_sort(stowages, by_offset);
  for (size_t i = 0; i < hold->pointers.count && addresses.count; i++) {
    Pointer pointer = hold->pointers.at[i];
    uint64_t words[] = {addresses.at[pointer.fatbin], new_size(&hold->fatbins.at[pointer.fatbin])};
    bool has_size = pointer.is_symbol &&
                    bytes_number(hold->elf.bytes, pointer.offset + sizeof *words, sizeof *words);
    splices_patch(splices, pointer.offset, words, has_size ? sizeof words : sizeof *words);
  }
  free(addresses.at);
  return stowages;
}

uint64_t shifted(Shifts shifts, uint64_t offset) {
  uint64_t moved = offset;
  FOR_EACH (shift, shifts)
    moved += offset >= shift->offset ? shift->distance : 0;
  return moved;
}

void hold_patch_headers(const Hold *hold, Stowages stowages, Shifts shifts, Splices *splices) {
  const Elf *elf = &hold->elf;
  Elf64_Shdr *table = XNEWVEC(Elf64_Shdr, elf->section_count);
  bytes_read(elf->bytes, elf->section_table, table, elf->section_count * sizeof *table);
  for (size_t i = 1; i < elf->section_count; i++)
    table[i].sh_offset = shifted(shifts, table[i].sh_offset);
  FOR_EACH (stowage, stowages)
    table[stowage->section.index].sh_size = rope_size(stowage->contents);
  Bytes bytes = {(const uint8_t *)table, elf->section_count * sizeof *table};
  vec_push(splices, (Splice){elf->section_table, bytes.size, rope_of(bytes)});
  Elf64_Ehdr header;
  bytes_read(elf->bytes, 0, &header, sizeof header);
  header.e_shoff = shifted(shifts, header.e_shoff);
  header.e_phoff = shifted(shifts, header.e_phoff);
  splices_patch(splices, 0, &header, sizeof header);
}
