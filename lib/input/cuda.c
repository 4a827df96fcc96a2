// Finds the fatbins of a host file by following its wrappers, as the runtime does.
#include "input/cuda.h"

#include "base/file.h"
#include "format/gpu/offload.h"
#include "format/gpu/receipt.h"

typedef struct {
  uint64_t offset;
  const char *id;
} WrapperName;

static int by_offset(const void *a, const void *b) {
  uint64_t first = ((const WrapperName *)a)->offset, second = ((const WrapperName *)b)->offset;
  return (first > second) - (first < second);
}

Module *module_make(Input *input, const char *id, Fatbin fatbin) {
  Module module = {input,
                   xstrdup(id),
                   wrapper_of(id),
                   registrar_of(id),
                   fatbin,
                   .has_fatbin = true,
                   .calls_registrar = true,
                   .has_host_symbols = true,
                   .is_in_output = input->kind == INPUT_OBJECT};
  return XDUP(Module, &module);
}

NameMap modules_by_wrapper(Modules modules) {
  NameMap map = {0};
  FOR_EACH (module, modules)
    name_map_set(&map, module->wrapper, module);
  return map;
}

static void read_wrappers(Input *input, const Elf *elf, size_t section) {
  ElfSymbols table = elf_symbols(elf, SHT_SYMTAB);
  VEC(WrapperName) names = {0};
  size_t known = input->cuda->modules.count;
  FOR_EACH_SYMBOL (symbol, &table, table.first_global)
    if (symbol.section == section && text_starts(symbol.name, WRAPPER_PREFIX))
      vec_push(&names, (WrapperName){symbol.value, symbol.name + strlen(WRAPPER_PREFIX)});
  vec_sort(names, by_offset);

  Bytes wrappers = elf_section(elf, section).bytes;
  ElfRelocations relocations = elf_relocations(elf, section);
  FOR_EACH (relocation, relocations) {
    WrapperName wrapper = {.offset = relocation->r_offset - WRAPPER_FATBIN};
    if (bytes_number(wrappers, wrapper.offset, 4) != WRAPPER_MAGIC)
      continue;
    ElfSymbol target = elf_symbol(&table, ELF64_R_SYM(relocation->r_info));
    ElfSection holder = elf_section(elf, target.section);
    uint64_t start = target.value + (uint64_t)relocation->r_addend;
    Fatbin fatbin = {.offset = holder.header.sh_offset + start};
    if (!cuda_owns_section(holder.name))
      continue;
    if (!fatbin_parse(&fatbin, bytes_from(holder.bytes, start)))
      input->cuda->damage = fatbin.damage;
    const WrapperName *name =
        names.count ? bsearch(&wrapper, names.at, names.count, sizeof *names.at, by_offset) : NULL;
    if (name)
      vec_push(&input->cuda->modules, module_make(input, name->id, fatbin));
    else if (bytes_number(wrappers, wrapper.offset + WRAPPER_VERSION, 4) == LINKED_VERSION)
      vec_push(&input->cuda->images, fatbin);
    else
      vec_push(&input->cuda->programs, fatbin);
  }
  if (elf->is_64 && input->cuda->modules.count - known < names.count)
    input->cuda->damage = "the wrapper of its fatbin is damaged";
  free(names.at);
  free(relocations.at);
}

static size_t count_sources(const Elf *elf) {
  ElfSymbols table = elf_symbols(elf, SHT_SYMTAB);
  size_t count = 0;
  for (size_t i = 1; i < table.first_global && i < table.count; i++)
    count += elf_symbol(&table, i).type == STT_FILE;
  return count;
}

static void add_clangs_modules(Input *input, const Elf *elf, ElfSection section, Fatbin all) {
  static unsigned count;
  all.offset = section.header.sh_offset;
  bool is_one = all.codes.count < 2 || count_sources(elf) == 1;
  Fatbins sources = is_one ? (Fatbins){&all, 1, 1} : offload_part_sources(&all, section.bytes);
  FOR_EACH (fatbin, sources) {
    const char *id = format("_clang_%u", ++count);
    Module module = {input, id, wrapper_of(id), registrar_of(id), .fatbin = *fatbin};
    vec_push(&input->cuda->modules, XDUP(Module, &module));
  }
}

void cuda_read(Input *input, const Elf *elf) {
  bool has_references = false, has_table = false;
  FOR_EACH_SECTION (section, elf) {
    has_references |= text_starts(section.name, ".nvHR");
    has_table |=
        text_ends(section.name, "_entries") && text_matches(section.name, OFFLOAD_TABLE_SECTIONS);
    if (!cuda_owns_section(section.name))
      continue;
    bool is_offload = text_equal(section.name, OFFLOAD_SECTION);
    Fatbin images =
        is_offload && input->kind == INPUT_OBJECT ? offload_read(section.bytes) : (Fatbin){0};
    if (is_offload && !images.codes.count && !images.damage)
      continue;
    if (!input->cuda)
      input->cuda = XCNEW(Cuda);
    input->cuda->size += section.bytes.size;
    if (is_offload)
      add_clangs_modules(input, elf, section, images);
    else if (input->kind == INPUT_OBJECT && text_equal(section.name, WRAPPER_SECTION))
      read_wrappers(input, elf, section.index);
  }
  if (!input->cuda)
    return;
  input->cuda->has_table = has_table;
  input->cuda->lists_references =
      has_references && input->kind == INPUT_OBJECT && count_sources(elf) == 1;
  if (input->cuda->modules.count == 1)
    input->cuda->modules.at[0]->lists_its_uses = input->cuda->lists_references;
  FOR_EACH (symbol, input->symbols) {
    const char *id = text_after(name_text(symbol->name), REGISTER_PREFIX);
    if (id && symbol_is_defined(symbol))
      vec_push(&input->cuda->covered, id);
  }
  if (input->cuda->covered.count) {
    input->cuda->link_order = cuda_read_ids(elf).covered;
    input->cuda->receipt = receipt_read(elf);
  }
  if (!input->cuda->programs.count)
    return;
  FOR_EACH (id, cuda_read_ids(elf).held)
    if (!input_defines(input, wrapper_of(id)))
      names_insert(&input->cuda->idle_wrappers, wrapper_of(id));
}

bool cuda_has_idle_id(const Input *input, Name wrapper) {
  return input->cuda && names_include(input->cuda->idle_wrappers, wrapper);
}

bool cuda_is_only_device_link(const Input *input) {
  FOR_EACH (symbol, input->symbols)
    if (symbol_is_defined(symbol) && !(symbol->flags & SYMBOL_WEAK) &&
        !text_starts(name_text(symbol->name), REGISTER_PREFIX))
      return false;
  return !input->cuda->programs.count && !input->cuda->modules.count;
}

bool cuda_registers_kernels(const Input *object) {
  return object->cuda && symbols_find(object->symbols, name_of("__cudaRegisterFunction"));
}
