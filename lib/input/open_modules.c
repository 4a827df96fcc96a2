// A shared library that was never device-linked still holds its modules. Their wrappers may be
// hidden, or stripped, so the ids are matched with the fatbins by their order: a linker lays out
// both sections in the order of its inputs.
#include "base/file.h"
#include "base/table.h"
#include "format/gpu/linked.h"
#include "input/cuda.h"

static bool is_open(Input *shared, const char *id) {
  const Symbol *registrar = input_symbol(shared, registrar_of(id));
  return registrar && !symbol_is_defined(registrar);
}

// An id that is neither open nor covered has no module; see `cuda_has_idle_id`.
static Strings ids_of_modules(Input *shared, ModuleIds ids) {
  Table covered = {0};
  FOR_EACH (id, ids.covered)
    table_add(&covered, id);
  Strings found = FILTER(id, ids.held, is_open(shared, id) || table_has(&covered, id));
  table_free(&covered);
  return found;
}

static Modules read_modules(Input *shared) {
  Elf elf;
  Mapping mapping = input_map_elf(shared, &elf);
  Strings ids = ids_of_modules(shared, cuda_read_ids(&elf));
  LinkedFatbins found =
      ANY(id, ids, is_open(shared, id)) ? linked_fatbins(&elf) : (LinkedFatbins){0};
  file_unmap(mapping.file);
  Modules modules = {0};
  for (size_t i = 0; i < ids.count && ids.count == found.modules.count && !found.damage; i++)
    if (is_open(shared, ids.at[i]))
      vec_push(&modules, module_make(shared, ids.at[i], found.modules.at[i]));
  modules_classify(modules);
  return modules;
}

Modules shared_open_modules(Input *shared) {
  Cuda *cuda = shared->kind == INPUT_SHARED ? shared->cuda : NULL;
  if (cuda && !cuda->has_read_open_modules) {
    cuda->has_read_open_modules = true;
    cuda->open_modules = read_modules(shared);
  }
  return cuda ? cuda->open_modules : (Modules){0};
}

Strings shared_covered_ids(const Input *shared) {
  Elf elf;
  Mapping mapping = input_map_elf(shared, &elf);
  Strings ids = cuda_read_ids(&elf).covered;
  file_unmap(mapping.file);
  return ids;
}
