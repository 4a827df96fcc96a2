#include "toolkit/glance.h"

#include "base/file.h"
#include "format/gpu/cuda_elf.h"
#include "format/gpu/offload.h"
#include "toolkit/family.h"

bool symbol_is_undefined_cuda_name(ElfSymbol symbol) {
  return symbol.section == SHN_UNDEF && symbol.binding == STB_GLOBAL &&
         family_of_symbol(symbol.name);
}

static bool elf_shows_cuda(const Elf *elf) {
  FOR_EACH_SECTION (section, elf)
    if (cuda_owns_section(section.name) || text_matches(section.name, OFFLOAD_TABLE_SECTIONS))
      return true;
  ElfSymbols table = elf_symbols(elf, elf->type == ET_REL ? SHT_SYMTAB : SHT_DYNSYM);
  FOR_EACH_SYMBOL (symbol, &table, table.first_global)
    if (symbol_is_undefined_cuda_name(symbol))
      return true;
  return false;
}

static bool elf_holds_modules(const Elf *elf) {
  return elf_section_named(elf, MODULE_SECTION).bytes.size;
}

static bool elf_lost_kernels(const Elf *elf) {
  return !elf_section_named(elf, IMAGE_SECTION).bytes.size && offload_read_table(elf).names.count;
}

static bool glance(const char *path, bool (*question)(const Elf *elf)) {
  Bytes bytes = path ? file_map(path) : (Bytes){0};
  Elf elf;
  bool answer = elf_open(&elf, bytes) && question(&elf);
  file_unmap(bytes);
  return answer;
}

bool file_shows_cuda(const char *path) {
  return glance(path, elf_shows_cuda);
}

bool file_holds_modules(const char *path) {
  return glance(path, elf_holds_modules);
}

bool file_lost_kernels(const char *path) {
  return glance(path, elf_lost_kernels);
}

Message *warning_of_lost_kernels(const char *name) {
  Message *message = warning_add(NULL, WARN_UNLINKED_LIBRARY, "%s was never device-linked", name);
  message_line(message, "it has clang's list of kernels, but the linker has dropped their code");
  message_line(message, "fix: link it again with cudald");
  return message;
}
