// The loader first checks that each library has the versions that others need of it. It then binds
// each undefined name to the first file that defines it, in that version or in none.
#include "load/binding.h"

#include "base/file.h"
#include "format/gpu/cuda_elf.h"
#include "toolkit/library.h"

typedef struct {
  Mapping mapping;
  Elf elf;
  ElfSymbols symbols;
  Versions versions;
} View;

static View view_open(const Loaded *loaded) {
  View view = {0};
  if (loaded->file)
    view.mapping = input_map_elf(loaded->file, &view.elf);
  view.symbols = elf_symbols(&view.elf, SHT_DYNSYM);
  view.versions = versions_read(&view.elf);
  return view;
}

static void view_close(View *view) {
  free(view->versions.list.at);
  file_unmap(view->mapping.file);
}

static Strings defined_versions(const Loaded *loaded) {
  View view = view_open(loaded);
  Strings names = MAP_IF(Strings, each, view.versions.list, !each->library, xstrdup(each->name));
  view_close(&view);
  return names;
}

// A library with no versions at all passes for having any.
static void note_provider(const Loaded *user, const Loaded *library) {
  if (!library->known)
    user->known->is_bound = false;
  else if (!vec_contains(user->known->providers, library->known))
    vec_push(&user->known->providers, library->known);
}

// A library with no versions at all passes for having any.
static Wants find_unmet_versions(const Load *load, LoadedFiles users) {
  Wants unmet = {0};
  Table defined = {0};
  FOR_EACH (user, users) {
    View view = view_open(user);
    FOR_EACH (version, view.versions.list) {
      const Loaded *library = version->library ? loader_find(load, version->library) : NULL;
      if (!library || version->is_weak)
        continue;
      Strings *names = table_get(&defined, library->name);
      if (!names) {
        *(names = XNEW(Strings)) = defined_versions(library);
        table_set(&defined, library->name, names);
      }
      note_provider(user, library);
      if (names->count && !strings_contain(*names, version->name))
        vec_push(&unmet, (Want){user, xstrdup(version->name), NULL, library});
    }
    view_close(&view);
  }
  table_free(&defined);
  return unmet;
}

static void add_wants(const Load *load, const Loaded *user, Wants *wants) {
  View view = view_open(user);
  FOR_EACH_SYMBOL (symbol, &view.symbols, 1) {
    if (symbol.section || symbol.binding != STB_GLOBAL)
      continue;
    const Version *version = versions_of_symbol(&view.versions, symbol.index);
    const Loaded *library =
        version && version->library ? loader_find(load, version->library) : NULL;
    const Family *family = library ? library->family : family_of_symbol(symbol.name);
    if (!family)
      continue;
    if (!library && !text_starts(symbol.name, REGISTER_PREFIX))
      library = FIND(each, load->files, each != user && each->family == family);
    vec_push(wants,
             (Want){user, xstrdup(symbol.name), version ? xstrdup(version->name) : NULL, library});
  }
  view_close(&view);
}

// Drops the wants that the file meets. One whose symbols cannot be read may meet any.
static Wants wants_left(Wants wants, const Loaded *loaded) {
  if (!wants.count || !loaded->file || !loaded->file->path)
    return wants;
  static const Version unversioned;
  View view = view_open(loaded);
  NameSet wanted = {0};
  NameMap defined = {0};
  bool initials[UINT8_MAX + 1] = {0};
  FOR_EACH (want, wants) {
    name_set_add(&wanted, name_of(want->name));
    initials[(uint8_t)*want->name] = true;
  }
  FOR_EACH_SYMBOL (symbol, &view.symbols, 1) {
    if (!symbol.section || !initials[(uint8_t)*symbol.name])
      continue;
    Name name = name_find(symbol.name);
    if (!name_set_has(&wanted, name))
      continue;
    // A name that has several versions is taken to have the right one.
    const Version *version = versions_of_symbol(&view.versions, symbol.index);
    bool is_single = version && !name_map_get(&defined, name);
    name_map_set(&defined, name, (void *)(is_single ? version : &unversioned));
  }
  Wants left = {0};
  FOR_EACH (want, wants) {
    const Version *version = name_map_get(&defined, name_of(want->name));
    bool is_met =
        version && (!version->name || !want->version || text_equal(version->name, want->version));
    if (!is_met && view.symbols.count)
      vec_push(&left, *want);
    else
      note_provider(want->user, loaded);
  }
  free(wanted.at);
  free(defined.at);
  view_close(&view);
  return left;
}

// NVIDIA's libraries come first, since as a rule they leave nothing to look for in the others.
static Wants find_unmet_names(const Load *load, LoadedFiles users) {
  Wants wants = {0};
  FOR_EACH (user, users)
    add_wants(load, user, &wants);
  FOR_EACH (loaded, load->files)
    if (wants.count && loaded->family)
      wants = wants_left(wants, loaded);
  FOR_EACH (loaded, load->files)
    if (wants.count && !loaded->family)
      wants = wants_left(wants, loaded);
  return wants;
}

// An earlier load has shown that the files which this one has too give it all that it asks for.
static bool is_known_to_bind(const Load *load, const KnownFile *file) {
  return file->is_bound && ALL(provider, file->providers, loader_has_file(load, provider));
}

Unmet binding_check(const Load *load) {
  LoadedFiles users =
      FILTER(each, load->files, each->known && !is_known_to_bind(load, each->known));
  FOR_EACH (user, users) {
    user->known->is_bound = true;
    user->known->providers.count = 0;
  }
  Wants versions = find_unmet_versions(load, users), names = find_unmet_names(load, users);
  FOR_EACH (want, versions)
    want->user->known->is_bound = false;
  FOR_EACH (want, names)
    want->user->known->is_bound = false;
  free(users.at);

  // A library that is missing may be the one that has a name.
  bool may_be_elsewhere = ANY(each, load->files, !each->file && !each->family);
  return (Unmet){versions, MAP_IF(Wants, want, names,
                                  !(want->library && !want->library->file) &&
                                      (want->version || !may_be_elsewhere),
                                  *want)};
}
