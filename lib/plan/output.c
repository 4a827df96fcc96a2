#include "plan/output.h"

#include "base/file.h"
#include "plan/host_uses.h"
#include "plan/query.h"
#include "toolkit/api/foreign.h"
#include "toolkit/glance.h"

enum { IMAGE_SAMPLE = 4096 };

// A hidden name is a local symbol of the output.
static void read_symbols(const Elf *elf, uint32_t type, Output *output) {
  ElfSymbols table = elf_symbols(elf, type);
  output->has_symbol_table |= type == SHT_SYMTAB && table.count;
  FOR_EACH_SYMBOL (symbol, &table, 1) {
    if (text_starts(symbol.name, REGISTER_PREFIX))
      vec_push(symbol.section ? &output->defined_registrars : &output->undefined_registrars,
               name_of(symbol.name));
    if (type == SHT_DYNSYM && symbol.section && text_starts(symbol.name, REGISTER_PREFIX))
      names_insert(&output->exported_registrars, name_of(symbol.name));
    if (type == SHT_DYNSYM && symbol_is_undefined_cuda_name(symbol))
      vec_push(&output->undefined_cuda, name_of(symbol.name));
    if (type == SHT_DYNSYM && !symbol.section && symbol.binding == STB_GLOBAL &&
        (text_matches(symbol.name, "_Z* __cxa_*") || foreign_runtime_of(symbol.name)))
      vec_push(&output->undefined_others, name_of(symbol.name));
  }
}

static Names read_known_exports(const Elf *elf) {
  ElfSymbols table = elf_symbols(elf, SHT_DYNSYM);
  Names names = {0};
  FOR_EACH_SYMBOL (symbol, &table, 1)
    if (symbol.section && name_find(symbol.name) != NO_NAME)
      vec_push(&names, name_find(symbol.name));
  return names;
}

// A linker script may have put an id into another section. There it is a string of its own. The
// same text also ends the names of the module's wrapper and registrar, and a device link's "def
// ID", none of which shows that the module is there.
static bool has_stray_id(Bytes file, const char *id) {
  Strings other_leads = STRINGS(WRAPPER_PREFIX, REGISTER_PREFIX, "def ");
  Bytes text = {(const uint8_t *)id, strlen(id) + 1};
  for (Bytes rest = bytes_find(file, text); rest.data;
       rest = bytes_find(bytes_from(rest, 1), text)) {
    size_t offset = (size_t)(rest.data - file.data);
    if (!ANY(lead, other_leads, bytes_start_with(bytes_from(file, offset - strlen(lead)), lead)))
      return true;
  }
  return false;
}

static Modules find_absent(Modules modules, const ModuleIds *ids, Bytes file) {
  Table held = {0};
  FOR_EACH (id, ids->held)
    table_add(&held, id);
  Modules absent = FILTER(module, modules,
                          ids->is_present && module->is_in_output &&
                              !table_has(&held, module->id) && !has_stray_id(file, module->id));
  table_free(&held);
  return absent;
}

static bool holds_image(const Elf *elf, Bytes image) {
  Bytes sample = bytes_slice(image, 0, image.size < IMAGE_SAMPLE ? image.size : IMAGE_SAMPLE);
  return bytes_find(elf_section_named(elf, IMAGE_SECTION).bytes, sample).size >= image.size ||
         bytes_find(elf->bytes, sample).size >= image.size;
}

Output output_read(const char *path, Modules modules, Bytes image) {
  Bytes bytes = file_is_regular(path) ? file_map(path) : (Bytes){0};
  Elf elf;
  Output output = {.has_image = true};
  if (elf_open(&elf, bytes) && elf.section_count) {
    output.file = input_open_again(path);
    output.ids = cuda_read_ids(&elf);
    output.table = offload_read_table(&elf);
    output.absent = find_absent(modules, &output.ids, bytes);
    output.has_image = holds_image(&elf, image);
    read_symbols(&elf, SHT_DYNSYM, &output);
    if (modules.count)
      output.known_exports = read_known_exports(&elf);
    if (output.ids.held.count != output.ids.covered.count)
      read_symbols(&elf, SHT_SYMTAB, &output);
  }
  file_unmap(bytes);
  return output;
}

static bool is_undefined(const Plan *plan, const Output *output, Name registrar, bool is_repaired) {
  const Input *definer = resolution_binding(plan->resolution, registrar).definer;
  return !(definer && (definer->path || is_repaired)) &&
         !vec_contains(output->defined_registrars, registrar) &&
         plan_supply(plan, registrar) == SUPPLY_NONE;
}

static bool is_idle(const Plan *plan, const char *id) {
  Name wrapper = wrapper_of(id);
  return ANY(object, plan->resolution->objects, cuda_has_idle_id(object, wrapper));
}

Names output_unforeseen(const Plan *plan, const Output *output) {
  const Resolution *resolution = plan->resolution;
  Names names =
      MAP_IF(Names, id, output->ids.held,
             !resolution_binding(resolution, wrapper_of(id)).definer && !is_idle(plan, id),
             wrapper_of(id));
  FOR_EACH (entity, output->table.names) {
    Name record = name_of(concat(OFFLOAD_RECORD_PREFIX, name_text(entity), NULL));
    if (!resolution_binding(resolution, record).definer && resolution_provider(resolution, record))
      vec_push(&names, record);
  }
  return names;
}

const char *output_exported_entity(const Plan *plan, const Output *output) {
  FOR_EACH (name, output->known_exports) {
    Input *definer = resolution_binding(plan->resolution, name).definer;
    if (cuda_modules(definer).count && host_symbol_is_entity(definer, name))
      return name_text(name);
  }
  return NULL;
}

// Told to ignore an undefined name, GNU ld leaves no symbol for it in a program.
const char *output_uncovered_module(const Plan *plan, const Output *output, bool is_repaired) {
  FOR_EACH (name, output->undefined_registrars)
    if (is_undefined(plan, output, name, is_repaired))
      return text_after(name_text(name), REGISTER_PREFIX);
  return FIND(id, output->ids.held,
              output->has_symbol_table &&
                  is_undefined(plan, output, registrar_of(id), is_repaired) && !is_idle(plan, id));
}

// A module calls its registration function from a constructor, so that must be there at start-up.
bool output_cannot_start(const Plan *plan, const Output *output) {
  if (plan->line.is_shared || !plan->settings->device_link)
    return false;
  FOR_EACH (shared, plan->resolution->shared)
    FOR_EACH (symbol, shared->symbols)
      if (symbol_is_needed(symbol) && text_starts(name_text(symbol->name), REGISTER_PREFIX) &&
          is_undefined(plan, output, symbol->name, false))
        return true;
  return output_uncovered_module(plan, output, false);
}
