#include "input/host_code.h"

#include "base/file.h"
#include "input/cuda.h"
#include "target/cpu.h"

bool host_has_string(const Input *input, const char *text) {
  Elf elf;
  Mapping mapping = input_map_elf(input, &elf);
  bool found = false;
  FOR_EACH_SECTION (section, &elf)
    if (!found && text_starts(section.name, ".rodata"))
      found = bytes_find(section.bytes, (Bytes){(const uint8_t *)text, strlen(text) + 1}).data;
  file_unmap(mapping.file);
  return found;
}

static ElfSymbol find_global(const ElfSymbols *table, Name name) {
  FOR_EACH_SYMBOL (symbol, table, table->first_global)
    if (text_equal(symbol.name, name_text(name)))
      return symbol;
  return (ElfSymbol){.name = ""};
}

bool host_is_writable(const Input *input, Name name) {
  Elf elf;
  Mapping mapping = input_map_elf(input, &elf);
  ElfSymbols table = elf_symbols(&elf, SHT_SYMTAB);
  ElfSection section = elf_section(&elf, find_global(&table, name).section);
  bool is_writable =
      section.header.sh_flags & SHF_WRITE && !text_starts(section.name, ".data.rel.ro");
  file_unmap(mapping.file);
  return is_writable;
}

bool host_calls(const Input *object, Name name) {
  Elf elf;
  Mapping mapping = input_map_elf(object, &elf);
  ElfSymbols table = elf_symbols(&elf, SHT_SYMTAB);
  size_t index = find_global(&table, name).index;
  bool calls = object->is_lto;
  FOR_EACH_SECTION (section, &elf) {
    if (calls || !(elf_section(&elf, section.header.sh_info).header.sh_flags & SHF_EXECINSTR))
      continue;
    ElfRelocations relocations = elf_read_relocations(&elf, section);
    calls = index && ANY(each, relocations, ELF64_R_SYM(each->r_info) == index);
    free(relocations.at);
  }
  file_unmap(mapping.file);
  return calls;
}

static Strings read_references(const Input *object) {
  Strings entries = {0};
  Elf elf;
  Mapping mapping = input_map_elf(object, &elf);
  FOR_EACH_SECTION (section, &elf) {
    Bytes list = text_matches(section.name, HOST_REFERENCE_SECTIONS) ? section.bytes : (Bytes){0};
    for (size_t at = 0; at < list.size; at += strlen(bytes_string(list, at)) + 1)
      vec_push(&entries, xstrdup(bytes_string(list, at)));
  }
  file_unmap(mapping.file);
  return entries;
}

// An entry that ends in * stands for all the overloads and instances of a kernel.
bool host_lists_reference(const Input *object, Name name) {
  Cuda *cuda = object->cuda;
  if (cuda && !cuda->has_read_references) {
    cuda->references = read_references(object);
    cuda->has_read_references = true;
  }
  const char *text = name_text(name);
  return cuda && ANY(entry, cuda->references,
                     text_ends(entry, "*") ? !strncmp(entry, text, strlen(entry) - 1)
                                           : text_equal(entry, text));
}

Names host_device_stubs(const Input *input) {
  enum { LARGEST_STUB = 256 };
  Names names = {0};
  if (!input->cuda || input->machine != cpu.machine ||
      !symbols_find(input->symbols, name_of("exit")))
    return names;
  Elf elf;
  Mapping mapping = input_map_elf(input, &elf);
  ElfSymbols table = elf_symbols(&elf, input->kind == INPUT_SHARED ? SHT_DYNSYM : SHT_SYMTAB);
  FOR_EACH_SYMBOL (symbol, &table, table.first_global)
    if (symbol.type == STT_FUNC && symbol.section && symbol.size <= LARGEST_STUB &&
        cpu.is_device_stub(elf_symbol_bytes(&elf, symbol)))
      vec_push(&names, name_of(symbol.name));
  file_unmap(mapping.file);
  return names;
}

// The stub's body is a call of exit, and whatever the host compiler adds under reserved names.
static bool only_exits(const Elf *elf, const ElfSymbols *table, ElfSymbol function) {
  bool exits = false, does_more = false;
  ElfRelocations relocations = elf_relocations(elf, function.section);
  FOR_EACH (relocation, relocations) {
    if (relocation->r_offset - function.value >= function.size)
      continue;
    ElfSymbol target = elf_symbol(table, ELF64_R_SYM(relocation->r_info));
    if (text_equal(target.name, "exit"))
      exits = true;
    else if (target.binding != STB_LOCAL)
      does_more |= !text_matches(target.name, "__asan* __tsan* __gcov* __stack_chk* _GLOBAL_*");
  }
  free(relocations.at);
  return exits && !does_more;
}

bool host_may_be_device_stub(const Input *input, Name name) {
  if (!input->cuda)
    return false;
  Elf elf;
  Mapping mapping = input_map_elf(input, &elf);
  ElfSymbols table = elf_symbols(&elf, SHT_SYMTAB);
  bool found = only_exits(&elf, &table, find_global(&table, name));
  file_unmap(mapping.file);
  return found;
}
