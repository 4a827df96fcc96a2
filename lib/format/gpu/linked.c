// A linker lays the fatbins of all its inputs end to end, with zeros between them for alignment:
// those of modules in one section, and those of whole programs and device links in another. Only a
// wrapper tells the last two apart. Its pointer is an address in the loaded file, which in
// position-independent code is the addend of a relocation.
#include "format/gpu/linked.h"

#include "format/gpu/cuda_elf.h"

typedef VEC(uint64_t) Addresses;

static void add_if_image(Addresses *images, Bytes wrappers, uint64_t pointer, uint64_t address) {
  uint64_t wrapper = pointer - WRAPPER_FATBIN;
  if (address && bytes_number(wrappers, wrapper, 4) == WRAPPER_MAGIC &&
      bytes_number(wrappers, wrapper + WRAPPER_VERSION, 4) == LINKED_VERSION)
    vec_push(images, address);
}

static Addresses find_images(const Elf *elf) {
  ElfSection wrappers = elf_section_named(elf, WRAPPER_SECTION);
  Addresses images = {0};
  for (uint64_t at = WRAPPER_FATBIN; at < wrappers.bytes.size; at += sizeof at)
    add_if_image(&images, wrappers.bytes, at, bytes_number(wrappers.bytes, at, sizeof at));
  ElfSymbols table = elf_symbols(elf, SHT_DYNSYM);
  ElfRelocations relocations = elf_read_relocations(elf, elf_section_named(elf, ".rela.dyn"));
  FOR_EACH (each, relocations) {
    uint64_t at = each->r_offset - wrappers.header.sh_addr;
    if (at < wrappers.bytes.size)
      add_if_image(&images, wrappers.bytes, at,
                   elf_symbol(&table, ELF64_R_SYM(each->r_info)).value + (uint64_t)each->r_addend);
  }
  free(relocations.at);
  return images;
}

static int by_address(const void *a, const void *b) {
  uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
  return (first > second) - (first < second);
}

bool section_holds_fatbins(const char *name) {
  return text_equal(name, IMAGE_SECTION) || text_equal(name, MODULE_SECTION);
}

Fatbins section_fatbins(ElfSection section) {
  Fatbins fatbins = {0};
  for (uint64_t at = 0; at < section.bytes.size;) {
    if (!section.bytes.data[at]) {
      at++;
      continue;
    }
    Fatbin fatbin = {.offset = section.header.sh_offset + at};
    fatbin_parse(&fatbin, bytes_from(section.bytes, at));
    vec_push(&fatbins, fatbin);
    if (fatbin.damage)
      break;
    at += fatbin.size;
  }
  return fatbins;
}

static void read_section(ElfSection section, Addresses images, LinkedFatbins *found) {
  Fatbins fatbins = section_fatbins(section);
  FOR_EACH (fatbin, fatbins) {
    uint64_t address = section.header.sh_addr + (fatbin->offset - section.header.sh_offset);
    bool is_image =
        images.count && bsearch(&address, images.at, images.count, sizeof address, by_address);
    Fatbins *list = text_equal(section.name, MODULE_SECTION) ? &found->modules
                    : is_image                               ? &found->images
                                                             : &found->programs;
    vec_push(list, *fatbin);
    found->damage = fatbin->damage;
  }
  free(fatbins.at);
}

LinkedFatbins linked_fatbins(const Elf *elf) {
  LinkedFatbins found = {0};
  Addresses images = {0};
  if (elf_section_named(elf, MODULE_SECTION).bytes.size)
    images = find_images(elf);
  vec_sort(images, by_address);
  FOR_EACH_SECTION (section, elf)
    if (section_holds_fatbins(section.name) && !found.damage)
      read_section(section, images, &found);
  free(images.at);
  return found;
}
