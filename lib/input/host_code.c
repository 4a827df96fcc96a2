#include "input/host_code.h"

#include "base/file.h"
#include "target/cpu.h"

bool host_has_string(const Input *input, const char *text) {
  Elf elf;
  Mapping mapping = input_map_elf(input, &elf);
  bool found = false;
  FOR_EACH_SECTION (section, &elf)
    if (!found && text_matches(section.name, ".rodata* .data*"))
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

bool host_has_own_constructors(const Input *object) {
  Elf elf;
  Mapping mapping = input_map_elf(object, &elf);
  size_t constructors = 0;
  FOR_EACH_SECTION (section, &elf)
    if (text_matches(section.name, ".init_array* .ctors*"))
      constructors += section.bytes.size / sizeof(Elf64_Addr);
  file_unmap(mapping.file);
  return constructors > cuda_modules(object).count;
}

HostReferences host_references(const Input *object) {
  Cuda *cuda = object->cuda;
  if (!cuda || cuda->has_read_references)
    return cuda ? cuda->references : (HostReferences){0};
  cuda->has_read_references = true;
  Elf elf;
  Mapping mapping = input_map_elf(object, &elf);
  FOR_EACH_SECTION (section, &elf) {
    Bytes list = text_matches(section.name, HOST_REFERENCE_SECTIONS) ? section.bytes : (Bytes){0};
    for (size_t at = 0; at < list.size; at += strlen(bytes_string(list, at)) + 1)
      if (*bytes_string(list, at))
        vec_push(&cuda->references,
                 (HostReference){name_of(section.name), name_of(bytes_string(list, at))});
  }
  file_unmap(mapping.file);
  return cuda->references;
}

static bool entry_covers(const char *entry, const char *name) {
  return text_ends(entry, "*") ? !strncmp(entry, name, strlen(entry) - 1) : text_equal(entry, name);
}

bool host_lists_reference(const Input *object, Name name) {
  return ANY(each, host_references(object), entry_covers(name_text(each->entry), name_text(name)));
}

Names host_device_stubs(const Input *input) {
  enum { LARGEST_STUB = 256 };
  Names names = {0};
  if (!input->cuda || !cpu_of(input->machine) || !symbols_find(input->symbols, name_of("exit")))
    return names;
  Elf elf;
  Mapping mapping = input_map_elf(input, &elf);
  ElfSymbols table = elf_symbols(&elf, input->kind == INPUT_SHARED ? SHT_DYNSYM : SHT_SYMTAB);
  FOR_EACH_SYMBOL (symbol, &table, table.first_global)
    if (symbol.type == STT_FUNC && symbol.section && symbol.size <= LARGEST_STUB &&
        cpu_of(input->machine)->is_device_stub(elf_symbol_bytes(&elf, symbol)))
      vec_push(&names, name_of(symbol.name));
  file_unmap(mapping.file);
  return names;
}

// A reference from code to exit, or to something that no stub refers to.
typedef struct {
  uint64_t section, offset;
  bool is_exit;
} Call;

typedef VEC(Call) Calls;

static int by_place(const void *a, const void *b) {
  const Call *first = a, *second = b;
  if (first->section != second->section)
    return first->section < second->section ? -1 : 1;
  return (first->offset > second->offset) - (first->offset < second->offset);
}

// The stub's body is a call of exit, and whatever the host compiler adds under reserved names.
static Calls read_calls(const Elf *elf, const ElfSymbols *table) {
  Calls calls = {0};
  FOR_EACH_SECTION (section, elf) {
    ElfRelocations relocations = elf_read_relocations(elf, section);
    FOR_EACH (each, relocations) {
      ElfSymbol target = elf_symbol(table, ELF64_R_SYM(each->r_info));
      if (target.binding != STB_LOCAL &&
          !text_matches(target.name, "__asan* __tsan* __gcov* __stack_chk* _GLOBAL_*"))
        vec_push(&calls,
                 (Call){section.header.sh_info, each->r_offset, text_equal(target.name, "exit")});
    }
    free(relocations.at);
  }
  vec_sort(calls, by_place);
  return calls;
}

static bool only_exits(Calls calls, ElfSymbol function) {
  Call start = {function.section, .offset = function.value}, end = start;
  end.offset += function.size;
  size_t first = LOWER_BOUND(call, calls, by_place(call, &start) < 0), at = first;
  for (; at < calls.count && by_place(&calls.at[at], &end) < 0; at++)
    if (!calls.at[at].is_exit)
      return false;
  return at > first;
}

static void mark_stubs(Input *input) {
  Elf elf;
  Mapping mapping = input_map_elf(input, &elf);
  ElfSymbols table = elf_symbols(&elf, SHT_SYMTAB);
  Calls calls = read_calls(&elf, &table);
  FOR_EACH_SYMBOL (function, &table, table.first_global) {
    const Symbol *symbol =
        only_exits(calls, function) ? input_symbol(input, name_of(function.name)) : NULL;
    if (symbol)
      input->symbols.at[symbol - input->symbols.at].flags |= SYMBOL_ONLY_EXITS;
  }
  free(calls.at);
  file_unmap(mapping.file);
  input->cuda->has_marked_stubs = true;
}

bool host_may_be_device_stub(Input *input, Name name) {
  if (input->cuda && !input->cuda->has_marked_stubs)
    mark_stubs(input);
  const Symbol *symbol = input_symbol(input, name);
  return symbol && symbol->flags & SYMBOL_ONLY_EXITS;
}
