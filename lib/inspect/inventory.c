// A large library has thousands of fatbins, and to unpack them all would take a minute. Their
// headers say nearly everything, so only the smallest few of each batch are unpacked.
#include "inspect/inventory.h"

#include "base/file.h"
#include "base/table.h"
#include "format/gpu/linked.h"
#include "format/gpu/offload.h"
#include "toolkit/library.h"

#include <sys/param.h>

enum { KERNELS_TO_NAME = 3 };

static void add_to_total(Inventory *inventory, const Code *code) {
  FormTotal *total = FIND(each, inventory->totals,
                          each->form.kind == code->kind && arch_equal(each->form.arch, code->arch));
  if (!total) {
    vec_push(&inventory->totals, (FormTotal){.form = *code});
    total = &vec_last(inventory->totals);
  }
  total->count++;
  total->bytes += code_stored_size(code);
  inventory->has_zstd |= code->packing == PACKING_ZSTD;
  Release release = code->kind == CODE_PTX ? code_release(code, (Bytes){0}) : 0;
  inventory->ptx_release = MAX(inventory->ptx_release, release);
}

// Machine code comes first, and then the other kinds in the order of their numbers.
static int rank(const Code *form) {
  return form->kind == CODE_MACHINE ? 0 : (int)form->kind;
}

static int by_form(const void *a, const void *b) {
  const Code *first = a, *second = b;
  int order = rank(first) - rank(second);
  if (!order)
    order = (int)first->arch.number - (int)second->arch.number;
  return order ? order : first->arch.suffix - second->arch.suffix;
}

static int by_total_form(const void *a, const void *b) {
  return by_form(&((const FormTotal *)a)->form, &((const FormTotal *)b)->form);
}

// Some builds list their architectures in another order for each file.
static const char *sorted_forms(const Fatbin *fatbin) {
  Fatbin sorted = {0};
  vec_append(&sorted.codes, fatbin->codes);
  vec_sort(sorted.codes, by_form);
  const char *forms = fatbin_forms(&sorted);
  free(sorted.codes.at);
  return forms;
}

static void add_fatbins(Inventory *inventory, const Input *holder, Role role, Fatbins fatbins) {
  FOR_EACH (fatbin, fatbins) {
    inventory->has_unread |= fatbin->has_unknown;
    inventory->has_concatenated |=
        role != ROLE_MODULE && ANY(code, fatbin->codes, code_is_part(code));
    FOR_EACH (code, fatbin->codes)
      add_to_total(inventory, code);
    const char *forms = sorted_forms(fatbin);
    Batch *batch =
        FIND(each, inventory->batches, each->role == role && text_equal(each->forms, forms));
    if (!batch) {
      batch = XDUP(Batch, (&(Batch){role, forms, .holder = holder}));
      vec_push(&inventory->batches, batch);
    }
    vec_push(&batch->pieces, (Piece){holder, *fatbin});
  }
}

// A stripped file has no symbols of a static runtime, but it has its texts. The first of these is
// in every runtime, and each further one came with the next major version.
static unsigned date_static_runtime(const Elf *elf) {
  enum { FIRST_MAJOR = 11 };
  static const char *const texts[] = {"version is insufficient for CUDA runtime",
                                      "cudaErrorCdpVersionMismatch", "cuMemSetMemPool"};
  Bytes constants = elf_section_named(elf, ".rodata").bytes;
  unsigned count = 0;
  while (count < COUNT_OF(texts) && bytes_find(constants, bytes_of_string(texts[count])).data)
    count++;
  return count ? FIRST_MAJOR + count - 1 : 0;
}

static void read_linked(Inventory *inventory) {
  Elf elf;
  Mapping mapping = input_map(inventory->file);
  LinkedFatbins found = {.damage = "it is truncated, or its ELF headers are damaged"};
  if (elf_open(&elf, mapping.bytes) && elf_is_whole(&elf))
    found = elf.section_count ? linked_fatbins(&elf)
                              : (LinkedFatbins){.damage = "its table of sections has been removed"};
  inventory->has_clangs_kernels = !found.damage && offload_read_table(&elf).names.count;
  if (!found.damage && !inventory->family)
    inventory->static_runtime = date_static_runtime(&elf);
  file_unmap(mapping.file);
  inventory->damage = found.damage;
  add_fatbins(inventory, inventory->file, ROLE_PROGRAM, found.programs);
  add_fatbins(inventory, inventory->file, ROLE_IMAGE, found.images);
  add_fatbins(inventory, inventory->file, ROLE_MODULE, found.modules);
}

static void note_damage(Inventory *inventory, const Input *holder, const char *damage) {
  if (damage && !inventory->damage)
    inventory->damage = holder->archive ? format("%s: %s", holder->member_name, damage) : damage;
}

static void read_objects(Inventory *inventory) {
  FOR_EACH (object, input_parts(inventory->file)) {
    const Cuda *cuda = object->cuda;
    note_damage(inventory, object, cuda ? cuda->damage : object->damage);
    if (!cuda)
      continue;
    inventory->has_unread |= ANY(each, cuda->modules, !each->has_fatbin && each->fatbin.damage);
    add_fatbins(inventory, object, ROLE_PROGRAM, cuda->programs);
    add_fatbins(inventory, object, ROLE_IMAGE, cuda->images);
    add_fatbins(inventory, object, ROLE_MODULE,
                MAP_IF(Fatbins, each, cuda->modules, each->has_fatbin || !each->fatbin.damage,
                       each->fatbin));
  }
  note_damage(inventory, inventory->file, inventory->file->damage);
}

// A cubin for which nvlink had no code is empty, so the largest form is the one to ask.
static const Code *choose_code(const Fatbin *fatbin) {
  const Code *chosen = NULL;
  CodeKind kind = fatbin_has(fatbin, CODE_MACHINE) ? CODE_MACHINE : CODE_PTX;
  FOR_EACH (code, fatbin->codes)
    if (code->kind == kind && (!chosen || code_stored_size(code) > code_stored_size(chosen)))
      chosen = code;
  return chosen ? chosen : fatbin->codes.count ? fatbin->codes.at : NULL;
}

static void sample_piece(Inventory *inventory, Batch *batch, const Piece *piece) {
  const Code *code = choose_code(&piece->fatbin);
  if (!code)
    return;
  Mapping mapping = input_map(piece->holder);
  Bytes fatbin = bytes_slice(mapping.bytes, piece->fatbin.offset, piece->fatbin.size);
  Release release = piece == batch->pieces.at ? code_release(code, fatbin) : 0;
  inventory->release = MAX(inventory->release, release);
  if (code->kind != CODE_LTO) {
    Bytes unpacked = fatbin_unpack(fatbin, code);
    bool is_first = !batch->kernels.count;
    code_read_kernels(code->kind, unpacked, KERNELS_TO_NAME, &batch->kernels);
    batch->holder = is_first && batch->kernels.count ? piece->holder : batch->holder;
    note_damage(inventory, piece->holder, unpacked.data ? NULL : "its GPU code does not unpack");
    free((void *)unpacked.data);
  }
  file_unmap(mapping.file);
}

static int by_size(const void *a, const void *b) {
  uint64_t first = ((const Piece *)a)->fatbin.size, second = ((const Piece *)b)->fatbin.size;
  return (first > second) - (first < second);
}

const Inventory *inventory_read(Input *file) {
  bool is_linked = file->kind != INPUT_OBJECT && file->kind != INPUT_ARCHIVE;
  Inventory *inventory = XDUP(Inventory, (&(Inventory){file, .is_linked = is_linked}));
  bool is_renamed = library_original_name(file->path) != file->path;
  inventory->family = is_renamed ? family_of_loaded(file->path) : family_of_input(file);
  (is_linked ? read_linked : read_objects)(inventory);
  vec_sort(inventory->totals, by_total_form);
  FOR_EACH (batch, inventory->batches) {
    vec_sort(batch->pieces, by_size);
    FOR_EACH (piece, batch->pieces)
      if (!batch->kernels.count && !inventory->damage)
        sample_piece(inventory, batch, piece);
  }
  inventory->release = MAX(inventory->release, inventory->ptx_release);
  return inventory;
}

const Inventory *inventory_of(Input *file) {
  static Table by_identity;

  const char *key = input_identity(file);
  const Inventory *inventory = table_get(&by_identity, key);
  if (!inventory) {
    inventory = inventory_read(file);
    table_set(&by_identity, key, (void *)inventory);
  }
  return inventory;
}

bool inventory_has(const Inventory *inventory, Role role) {
  return ANY(batch, inventory->batches, batch->role == role);
}

static void count_kernel(Census *census, const Input *holder, const char *name, uint64_t size) {
  if (!census->kernels++ || size > census->largest_size)
    *census = (Census){census->kernels, name_of(name), size, holder};
}

static void count_piece(Census *census, const Piece *piece) {
  const Code *code = choose_code(&piece->fatbin);
  if (!code || code->kind == CODE_LTO)
    return;
  Mapping mapping = input_map(piece->holder);
  Bytes unpacked =
      fatbin_unpack(bytes_slice(mapping.bytes, piece->fatbin.offset, piece->fatbin.size), code);
  file_unmap(mapping.file);
  Elf elf;
  elf_open(&elf, unpacked);
  ElfSymbols table = elf_symbols(&elf, SHT_SYMTAB);
  FOR_EACH_SYMBOL (symbol, &table, 1)
    if (cubin_symbol_is_kernel(symbol))
      count_kernel(census, piece->holder, symbol.name, symbol.size);
  Names entries = {0};
  if (code->kind == CODE_PTX)
    code_read_kernels(code->kind, unpacked, SIZE_MAX, &entries);
  FOR_EACH (name, entries)
    count_kernel(census, piece->holder, name_text(name), 0);
  free(entries.at);
  free((void *)unpacked.data);
}

const Census *batch_census(const Batch *batch) {
  if (!batch->census) {
    Census *census = ((Batch *)batch)->census = XCNEW(Census);
    for (size_t i = batch->pieces.count; i-- > 0;)
      count_piece(census, &batch->pieces.at[i]);
  }
  return batch->census;
}
