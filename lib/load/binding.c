// The loader first checks that each library has the versions that others need of it. It then binds
// each undefined name to the first file that defines it, in that version or in none.
#include "load/binding.h"

#include "base/file.h"
#include "format/gpu/cuda_elf.h"
#include "toolkit/library.h"

#include <sys/param.h>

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

static void note_provider(const Loaded *user, const Loaded *library) {
  if (!library->known)
    user->known->is_bound = false;
  else if (!vec_contains(user->known->providers, library->known))
    vec_push(&user->known->providers, library->known);
}

// A library with no versions at all passes for having any.
static void find_unmet_versions(const Load *load, LoadedFiles users, Unmet *unmet) {
  Table defined = {0};
  FOR_EACH (user, users) {
    View view = view_open(user);
    FOR_EACH (version, view.versions.list) {
      const Loaded *library = version->library ? loader_find(load, version->library) : NULL;
      if (version->library && !library)
        vec_push(&unmet->absent, (Want){user, .name = xstrdup(version->library)});
      if (!library || version->is_weak)
        continue;
      Strings *names = table_get(&defined, library->name);
      if (!names) {
        *(names = XNEW(Strings)) = defined_versions(library);
        table_set(&defined, library->name, names);
      }
      note_provider(user, library);
      if (names->count && !strings_contain(*names, version->name))
        vec_push(&unmet->versions, (Want){user, xstrdup(version->name), .library = library});
    }
    view_close(&view);
  }
  table_free(&defined);
}

// For each dynamic symbol, whether a relocation outside the table of lazy calls names it.
static bool *find_eager_symbols(const View *view) {
  bool *is_eager = XCNEWVEC(bool, view->symbols.count + 1);
  FOR_EACH_SECTION (section, &view->elf) {
    if (section.header.sh_type != SHT_RELA || !(section.header.sh_flags & SHF_ALLOC) ||
        text_equal(section.name, ".rela.plt"))
      continue;
    Elf64_Rela relocation;
    for (size_t at = 0; bytes_read(section.bytes, at, &relocation, sizeof relocation);
         at += sizeof relocation)
      is_eager[MIN(ELF64_R_SYM(relocation.r_info), view->symbols.count)] = true;
  }
  return is_eager;
}

static void mark_lazy(Wants wants) {
  for (size_t first = 0, end = 0; first < wants.count; first = end) {
    const Loaded *user = wants.at[first].user;
    View view = view_open(user);
    bool *is_eager = find_eager_symbols(&view);
    for (; end < wants.count && wants.at[end].user == user; end++)
      wants.at[end].is_lazy = !user->file->dynamic.binds_now && !is_eager[wants.at[end].index];
    free(is_eager);
    view_close(&view);
  }
}

static void add_wants(const Load *load, const Loaded *user, bool follows_all, Wants *wants) {
  View view = view_open(user);
  FOR_EACH_SYMBOL (symbol, &view.symbols, 1) {
    if (symbol.section || symbol.binding != STB_GLOBAL)
      continue;
    const Version *version = versions_of_symbol(&view.versions, symbol.index);
    const Loaded *library =
        version && version->library ? loader_find(load, version->library) : NULL;
    const Family *family = library ? library->family : family_of_symbol(symbol.name);
    if (!family && (!follows_all || text_matches(symbol.name, "Py* _Py*")))
      continue;
    if (family && !library && !text_starts(symbol.name, REGISTER_PREFIX))
      library = FIND(each, load->files, each != user && each->family == family);
    if (library && !library->file) {
      note_provider(user, library);
      continue;
    }
    vec_push(wants, (Want){user, name_text(name_of(symbol.name)),
                           version ? name_text(name_of(version->name)) : NULL, library,
                           .index = symbol.index});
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
  Wants left = {wants.at, 0, wants.room};
  FOR_EACH (want, wants) {
    const Version *version = name_map_get(&defined, name_of(want->name));
    bool is_met =
        version && (!version->name || !want->version || text_equal(version->name, want->version));
    if (!is_met && view.symbols.count)
      left.at[left.count++] = *want;
    else
      note_provider(want->user, loaded);
  }
  free(wanted.at);
  free(defined.at);
  view_close(&view);
  return left;
}

// The libraries that should have the names come first, and as a rule leave few to look for.
static Wants find_unmet_names(const Load *load, LoadedFiles users, bool follows_all) {
  Wants wants = {0};
  FOR_EACH (user, users)
    add_wants(load, user, follows_all, &wants);
  VEC(const Loaded *) likely = {0};
  FOR_EACH (want, wants)
    if (want->library && !vec_contains(likely, want->library))
      vec_push(&likely, want->library);
  FOR_EACH (loaded, likely)
    wants = wants_left(wants, loaded);
  FOR_EACH (loaded, load->files)
    if (wants.count && !vec_contains(likely, loaded))
      wants = wants_left(wants, loaded);
  free(likely.at);
  mark_lazy(wants);
  return wants;
}

// An earlier load has shown that the files which this one has too give it all that it asks for.
static bool is_known_to_bind(const Load *load, const KnownFile *file) {
  return file->is_bound && ALL(provider, file->providers, loader_has_file(load, provider));
}

Unmet binding_check(const Load *load, bool follows_all) {
  LoadedFiles users =
      FILTER(each, load->files, each->known && !is_known_to_bind(load, each->known));
  FOR_EACH (user, users) {
    user->known->is_bound = true;
    user->known->providers.count = 0;
  }
  Unmet unmet = {0};
  find_unmet_versions(load, users, &unmet);
  unmet.names = find_unmet_names(load, users, follows_all);
  FOR_EACH (want, unmet.versions)
    want->user->known->is_bound = false;
  FOR_EACH (want, unmet.absent)
    want->user->known->is_bound = false;
  FOR_EACH (want, unmet.names)
    want->user->known->is_bound = false;
  free(users.at);
  return unmet;
}

static bool has_symbol(const Input *file, const char *patterns, bool is_defined) {
  Elf elf;
  Mapping mapping = input_map_elf(file, &elf);
  ElfSymbols table = elf_symbols(&elf, SHT_DYNSYM);
  bool is_found = false;
  FOR_EACH_SYMBOL (symbol, &table, 1)
    is_found |= (symbol.section != 0) == is_defined && text_matches(symbol.name, patterns);
  file_unmap(mapping.file);
  return is_found;
}

bool binding_offers(const Input *file, const char *patterns) {
  return has_symbol(file, patterns, true);
}

bool binding_asks_for(const Input *file, const char *patterns) {
  return has_symbol(file, patterns, false);
}
