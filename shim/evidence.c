#include "base/file.h"
#include "format/offload.h"
#include "link.h"

static bool elf_shows_cuda(const Elf *elf) {
  for (size_t i = 1; i < elf->section_count; i++) {
    const char *name = elf_section(elf, i).name;
    if (cuda_owns_section(name) || text_matches(name, OFFLOAD_TABLE_SECTIONS))
      return true;
  }
  ElfSymbols table = elf_symbols(elf, elf->type == ET_REL ? SHT_SYMTAB : SHT_DYNSYM);
  for (size_t i = table.first_global; i < table.count; i++)
    if (symbol_is_open_cuda_name(elf_symbol(&table, i)))
      return true;
  return false;
}

static bool file_shows_cuda(const char *path) {
  Bytes bytes = file_map(path);
  Elf elf;
  bool shows = elf_open(&elf, bytes) && elf_shows_cuda(&elf);
  file_unmap(bytes);
  return shows;
}

bool evidence_in_inputs(const Sources *sources) {
  FOR_EACH (source, sources->list) {
    if (source_is_missing_cuda(source))
      return true;
    if (source_is_object(source) && source->input->kind == INPUT_OBJECT && !source->state.format &&
        file_shows_cuda(source->input->path))
      return true;
  }
  return false;
}

bool evidence_in_output(const char *path, const Sources *sources) {
  if (file_is_regular(path) && file_shows_cuda(path))
    return true;
  return ANY(source, sources->list,
             source->input && source->input->kind == INPUT_SHARED &&
                 (family_of_input(source->input) || file_shows_cuda(source->input->path)));
}
