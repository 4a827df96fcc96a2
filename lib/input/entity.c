// The names in device code, and the host symbols that stand for them.
#include "base/file.h"
#include "base/parallel.h"
#include "format/gpu/ptx.h"
#include "input/cuda.h"
#include "input/host_code.h"

#include <malloc.h>

LinkedCubin cuda_linked_cubin(const Input *input, const Fatbin *image, const Code *code) {
  Mapping mapping = input_map(input);
  LinkedCubin cubin =
      image_read_cubin(bytes_slice(mapping.bytes, image->offset, image->size), code);
  file_unmap(mapping.file);
  return cubin;
}

LinkedCubins cuda_linked_cubins(const Input *input) {
  LinkedCubins all = {0};
  FOR_EACH (image, input->cuda->images)
    FOR_EACH (code, image->codes)
      if (code->kind == CODE_MACHINE)
        vec_push(&all, cuda_linked_cubin(input, image, code));
  return all;
}

// The form that says most, of those that it has.
static CodeKind kind_to_read(const Fatbin *fatbin) {
  if (fatbin_has(fatbin, CODE_MACHINE))
    return CODE_MACHINE;
  return fatbin_has(fatbin, CODE_BITCODE) ? CODE_BITCODE : CODE_PTX;
}

static bool is_opaque(const Module *module) {
  return module->is_unreadable || !fatbin_has(&module->fatbin, kind_to_read(&module->fatbin));
}

// A module's code is unpacked and scanned side by side with that of others. Its names are taken in
// turn, since all modules share the table of names.
typedef struct {
  Module *module;
  CodeKind kind;        // of the codes that are to be read
  VEC(Bytes) unpacked;  // for each of its codes; nothing for one of another kind
  VEC(PtxScan *) scans; // the same, once PTX has been scanned
} Reading;

typedef VEC(Reading) Readings;

static void unpack(void *readings, size_t piece) {
  Reading *reading = (Reading *)readings + piece;
  const Fatbin *fatbin = &reading->module->fatbin;
  Mapping mapping = input_map(reading->module->input);
  Bytes bytes = bytes_slice(mapping.bytes, fatbin->offset, fatbin->size);
  FOR_EACH (code, fatbin->codes)
    vec_push(&reading->unpacked,
             code->kind == reading->kind ? fatbin_unpack(bytes, code) : (Bytes){0});
  file_unmap(mapping.file);
}

static void read_unpacked(void *readings, size_t piece) {
  Reading *reading = (Reading *)readings + piece;
  Module *module = reading->module;
  for (size_t i = 0; i < reading->unpacked.count; i++) {
    const Code *code = &module->fatbin.codes.at[i];
    Bytes bytes = reading->unpacked.at[i];
    if (code->kind != reading->kind)
      continue;
    module->is_unreadable |= !code_read_symbols(code->kind, bytes, &module->symbols);
    if (code->kind == CODE_MACHINE)
      ties_read(&module->ties, bytes, code->arch);
    free((void *)bytes.data);
  }
  free(reading->unpacked.at);
  if (is_opaque(module))
    module->symbols = MAP_IF(Symbols, each, module->input->symbols, symbol_is_defined(each), *each);
}

static void scan_ptx(void *readings, size_t piece) {
  unpack(readings, piece);
  Reading *reading = (Reading *)readings + piece;
  FOR_EACH (ptx, reading->unpacked) {
    vec_push(&reading->scans, ptx->data ? ptx_scan(*ptx) : NULL);
    free((void *)ptx->data);
  }
  free(reading->unpacked.at);
}

static void read_scans(void *readings, size_t piece) {
  Reading *reading = (Reading *)readings + piece;
  Module *module = reading->module;
  for (size_t i = 0; i < reading->scans.count; i++) {
    const Code *code = &module->fatbin.codes.at[i];
    if (reading->scans.at[i])
      ptx_scan_deliver(reading->scans.at[i], code->arch, &module->ptx_symbols, &module->ties);
    else
      module->ties.has_unread |= code->kind == CODE_PTX;
  }
  free(reading->scans.at);
}

// malloc would give each module's megabytes back to the system, to be faulted in again for the
// next.
static void keep_freed_memory(void) {
  enum { MOST_KEPT = 32 << 20 };
  mallopt(M_MMAP_THRESHOLD, MOST_KEPT);
  mallopt(M_TRIM_THRESHOLD, MOST_KEPT);
}

typedef void Step(void *readings, size_t piece);

static void read_all(Readings readings, Step *side_by_side, Step *in_turn, size_t jobs) {
  uint64_t bytes = 0;
  FOR_EACH (reading, readings)
    FOR_EACH (code, reading->module->fatbin.codes)
      bytes += code->kind == reading->kind ? code->full_size : 0;
  if (readings.count)
    keep_freed_memory();
  parallel_run((Work){readings.count, bytes, side_by_side, in_turn, .context = readings.at}, jobs);
  free(readings.at);
}

void modules_read(Modules modules, size_t jobs) {
  Readings readings = {0};
  FOR_EACH (module, modules) {
    if (!module->has_read_symbols)
      vec_push(&readings, (Reading){module, .kind = kind_to_read(&module->fatbin)});
    module->has_read_symbols = true;
  }
  read_all(readings, unpack, read_unpacked, jobs);
}

void modules_read_ptx(Modules modules, size_t jobs) {
  Readings readings = {0};
  FOR_EACH (module, modules) {
    if (!module->has_read_ptx && !module->is_redundant && fatbin_has(&module->fatbin, CODE_PTX))
      vec_push(&readings, (Reading){module, .kind = CODE_PTX});
    module->has_read_ptx = true;
  }
  read_all(readings, scan_ptx, read_scans, jobs);
}

Symbols module_symbols(Module *module) {
  if (!module->has_read_symbols)
    modules_read((Modules){&module, 1, 1}, 1);
  return module->symbols;
}

void module_read_survey(Module *module, Arch target, Bytes ptx) {
  vec_push(&module->surveyed, target);
  module->ties.has_unread |= !ptx.size;
  ptx_scan_deliver(ptx_scan(ptx), target, &module->ptx_symbols, &module->ties);
  ptx_read_sizes(ptx, &module->ties);
}

Symbols module_code_symbols(Module *module) {
  return module_is_opaque(module) ? module->ptx_symbols : module->symbols;
}

bool module_code_has(Module *module, Name name) {
  return module_is_opaque(module) ? symbols_find(module->ptx_symbols, name)
                                  : module_symbol(module, name);
}

const char *module_lto_options(const Module *module) {
  Mapping mapping = input_map(module->input);
  Bytes fatbin = bytes_slice(mapping.bytes, module->fatbin.offset, module->fatbin.size);
  Strings options = {0};
  FOR_EACH (code, module->fatbin.codes)
    if (code->kind == CODE_LTO)
      strings_add_once(&options, bytes_to_string(fatbin_options(fatbin, code)));
  file_unmap(mapping.file);
  return strings_join(options, "\n");
}

const Symbol *module_symbol(Module *module, Name name) {
  return index_find(&module->index, module_symbols(module), name);
}

bool module_defines(Module *module, Name name) {
  const Symbol *symbol = module_symbol(module, name);
  return symbol && symbol_is_defined(symbol);
}

bool module_is_opaque(Module *module) {
  module_symbols(module);
  return is_opaque(module);
}

bool module_has_entities(const Module *module) {
  if (!module->calls_registrar)
    return module->input->cuda->has_table;
  return ANY(symbol, module->input->symbols,
             text_matches(name_text(symbol->name), ENTITY_REGISTRARS));
}

const Code *module_code_for(const Module *module, Arch target, Release release) {
  const Code *best = NULL;
  FOR_EACH (code, module->fatbin.codes)
    if (code_serves(code, target, release) &&
        (!best || code->arch.number > best->arch.number ||
         (code->arch.number == best->arch.number && code->arch.suffix)))
      best = code;
  return best;
}

bool module_supplies(const Module *module, Arch target, Release release) {
  return module->is_redundant || module->fatbin.has_unknown || module->fatbin.damage ||
         ANY(code, module->fatbin.codes, code_serves(code, target, release));
}

bool cuda_has_entity(Input *input, Name name) {
  if (!input->cuda)
    return false;
  bool all_read = input->cuda->modules.count && !input->cuda->programs.count;
  FOR_EACH (module, input->cuda->modules) {
    const Symbol *symbol = module_symbol(module, name);
    all_read &= !is_opaque(module);
    if (!is_opaque(module) && symbol && symbol_is_defined(symbol))
      return symbol->flags & SYMBOL_KERNEL || !(symbol->flags & SYMBOL_FUNCTION);
  }
  // The host registers each kernel and variable by name, so the name is among its constants.
  return !all_read && host_has_string(input, name_text(name));
}
