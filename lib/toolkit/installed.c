#include "toolkit/installed.h"

#include "base/file.h"
#include "base/table.h"
#include "target/cpu.h"
#include "toolkit/discover.h"

enum { STUB_ERROR = 34, LARGEST_STUB = 4 << 20 };

// Which parts a library has depends on its release, so their names are read from its constants.
typedef struct {
  const char *openers, *prefix, *parts;
} Modular;

static const Modular modular[] = {
    {"libnvrtc.so*", "libnvrtc-builtins.so", "libnvrtc-builtins.so.[0-9]*[0-9]"},
    {"libcudnn.so* libcudnn_graph.so*", "libcudnn_",
     "*_graph.so* *_ops*.so* *_cnn*.so* *_adv*.so* *_heuristic.so* *_engines_*compiled.so*"},
};

static Strings read_parts(const Input *shared, const char *prefix, const char *patterns) {
  const char *version = strstr(input_soname(shared), ".so") + strlen(".so");
  Strings parts = {0};
  Elf elf;
  Mapping mapping = input_map_elf(shared, &elf);
  Bytes rest = elf_section_named(&elf, ".rodata").bytes;
  for (; (rest = bytes_find(rest, bytes_of_string(prefix))).data; rest = bytes_from(rest, 1)) {
    const char *name = bytes_string(rest, 0);
    if (text_matches(name, patterns) && !strpbrk(name, " %\n"))
      strings_add_once(&parts, concat(name, text_ends(name, ".so") ? version : "", NULL));
  }
  file_unmap(mapping.file);
  return parts;
}

Strings library_parts(Input *shared) {
  static Table by_path;
  const char *soname = library_original_name(input_soname(input_load_dynamic(shared)));
  if (runtime_major(soname))
    return STRINGS(DRIVER_LIBRARY);
  const Modular *kind = FIND_ROW(row, modular, text_matches(soname, row->openers));
  if (!kind)
    return (Strings){0};
  const char *path = path_real(shared->path);
  if (!table_has(&by_path, path)) {
    Strings parts = read_parts(shared, kind->prefix, kind->parts);
    table_set(&by_path, path, XDUP(Strings, &parts));
  }
  return *(Strings *)table_get(&by_path, path);
}

// People copy stubs to other folders. The driver's returns CUDA_ERROR_STUB_LIBRARY from every
// function, and the others print a complaint.
bool library_is_stub(const Input *shared) {
  if (folder_is_stubs(path_folder(shared->path)) ||
      folder_is_stubs(path_folder(path_real(shared->path))))
    return true;
  if (shared->size > LARGEST_STUB)
    return false;
  Elf elf;
  Mapping mapping = input_map_elf(shared, &elf);
  Bytes constants = elf_section_named(&elf, ".rodata").bytes;
  bool is_stub = bytes_find(constants, bytes_of_string("stub version of")).data ||
                 bytes_find(constants, bytes_of_string("is a stub library that is")).data;
  ElfSymbols table = elf_symbols(&elf, SHT_DYNSYM);
  FOR_EACH_SYMBOL (symbol, &table, 1)
    if (text_equal(symbol.name, "cuInit") && cpu_of(elf.machine))
      is_stub |= cpu_of(elf.machine)->only_returns(elf_symbol_bytes(&elf, symbol), STUB_ERROR);
  file_unmap(mapping.file);
  return is_stub;
}

Libraries libraries_everywhere(const char *setting, const Family *family) {
  static Discovery discovery;
  static VEC(Catalog *) catalogs;
  if (!discovery.tried.count) {
    discovery = toolkit_discover(&(ToolkitRequirements){.setting = setting, .lists_all = true});
    FOR_EACH (toolkit, discovery.found)
      vec_push(&catalogs, catalog_make(toolkit, (Places){0}, (Inputs){0}));
    Places places = {.environments = environments_find((Strings){0})};
    if (discovery.chosen && places.environments.count)
      vec_push(&catalogs, catalog_make(discovery.chosen, places, (Inputs){0}));
  }
  Libraries libraries = {0};
  FOR_EACH (catalog, catalogs)
    vec_append(&libraries, catalog_libraries(catalog, family));
  return libraries;
}
