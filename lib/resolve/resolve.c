// Every library makes an offer for each name that it defines. When a name is wanted, its offers
// are queued, and they are taken up when the linker would get to them:
//
// - GNU ld and gold look at a library only where it stands, or again within its group. They go
//   round an archive's index until nothing more is wanted. GNU ld drops an --as-needed library
//   that nothing wants at that point, or only a shared library that will load it anyway.
// - lld remembers the libraries that it has passed, and takes the first that offers a name.
// - mold does the same, but reads all the objects before any library.
//
// A library that stands in several places has one set of offers and one queue. Each offer is queued
// at most twice, so the time is about linear in the number of symbols.
#include "resolve/resolve.h"

#include <libiberty/fibheap.h>

typedef struct {
  uint32_t source, index; // the library, and its symbol
  uint32_t next;          // the name's next offer; 0 ends the list
} Offer;

typedef struct {
  Input *library;
  fibheap_t queue;
  long round, cursor; // where the scan of its index stands
  Positions places;   // on the line
} LibraryScan;

typedef struct Resolver {
  Resolution *result;
  Flavor flavor;
  const Corrections *corrections;
  unsigned serial;
  VEC(Binding) bindings;
  VEC(Offer) offers;
  LibraryScan **scans;  // for each source; NULL unless it makes offers
  bool *has_work;       // for each source: its queue may hold something
  fibheap_t lazy_queue; // in place of the scans' own, where position does not matter
  NameMap renamed;      // by --wrap
  Names wanted;
  size_t new_references; // undefined names that objects have brought in, weak ones too
  Inputs as_needed;
} Resolver;

// The pointer is good until the next input is loaded.
static Binding *binding_of(Resolver *resolver, Name name) {
  while (resolver->bindings.count <= name)
    vec_push(&resolver->bindings, (Binding){0});
  return &resolver->bindings.at[name];
}

static void queue_offers(Resolver *resolver, Name name) {
  for (uint32_t at = binding_of(resolver, name)->first_offer; at;) {
    Offer *offer = &resolver->offers.at[at];
    LibraryScan *scan = resolver->scans[offer->source];
    if (!resolver->lazy_queue && fibheap_empty(scan->queue))
      FOR_EACH (place, scan->places)
        resolver->has_work[place] = true;
    long index = offer->index, round = scan->round + (index < scan->cursor);
    if (resolver->lazy_queue)
      fibheap_insert(resolver->lazy_queue, (long)offer->source << 32 | index, offer);
    else
      fibheap_insert(scan->queue, round << 32 | index, offer);
    at = offer->next;
  }
}

static void want(Resolver *resolver, Name name, Input *referrer) {
  Binding *binding = binding_of(resolver, name);
  bool counts_more = !binding->referrer ||
                     (binding->referrer->kind == INPUT_SHARED && referrer->kind != INPUT_SHARED);
  if (counts_more)
    binding->referrer = referrer;
  if (!counts_more || binding->definer)
    return;
  if (!binding->is_wanted)
    vec_push(&resolver->wanted, name);
  binding->is_wanted = true;
  queue_offers(resolver, name);
}

static void define(Resolver *resolver, const Symbol *symbol, Input *definer) {
  Binding *binding = binding_of(resolver, symbol->name);
  bool is_common = symbol->flags & SYMBOL_COMMON, is_weak = symbol->flags & SYMBOL_WEAK;
  bool overrides = binding->definer && definer->kind != INPUT_SHARED &&
                   (binding->definer->kind == INPUT_SHARED ||
                    ((binding->is_weak || binding->is_common) && !is_weak && !is_common));
  if ((binding->definer && !overrides) || symbol->flags & SYMBOL_VERSIONED)
    return;
  binding->definer = definer;
  binding->is_weak = is_weak;
  binding->is_common = is_common;
  if (is_common && flavor_is_like_gnu_ld(resolver->flavor))
    queue_offers(resolver, symbol->name);
}

static void include(Resolver *resolver, Input *input) {
  if (input->mark == resolver->serial)
    return;
  input->mark = resolver->serial;
  Resolution *result = resolver->result;
  bool is_shared = input_load(input)->kind == INPUT_SHARED;
  if (input->damage)
    vec_push(&result->damaged, input);
  result->sources.has_unread |= input->kind == INPUT_UNKNOWN;
  vec_push(is_shared ? &result->shared : &result->objects, input);

  FOR_EACH (symbol, input->symbols)
    if (symbol_is_defined(symbol))
      define(resolver, symbol, input);
  FOR_EACH (symbol, input->symbols) {
    const Name *renamed = is_shared ? NULL : name_map_get(&resolver->renamed, symbol->name);
    Name name = renamed ? *renamed : symbol->name;
    Binding *binding = binding_of(resolver, name);
    resolver->new_references += !is_shared && !binding->definer && !binding->is_named_by_object;
    binding->is_named_by_object |= !is_shared;
    // A reference to a version is met by the library that the version came from.
    if (symbol_is_needed(symbol) && !(symbol->flags & SYMBOL_VERSIONED))
      want(resolver, name, input);
  }
}

static Input *input_of(const Resolver *resolver, const Offer *offer) {
  Input *library = resolver->scans[offer->source]->library;
  return library->kind == INPUT_SHARED ? library : archive_member(library, offer->index);
}

static bool is_loaded_anyway(const Resolver *resolver, const Input *library) {
  return ANY(shared, resolver->result->shared,
             strings_contain(shared->dynamic.needed, input_soname(library)));
}

static bool take_offer(Resolver *resolver, const Offer *offer) {
  Name name = resolver->scans[offer->source]->library->symbols.at[offer->index].name;
  Binding binding = *binding_of(resolver, name);
  if (binding.definer && !binding.is_common)
    return false;
  Input *input = input_of(resolver, offer);
  if (!input || input->mark == resolver->serial ||
      vec_contains(resolver->corrections->skipped, input))
    return false;
  if (flavor_is_like_gnu_ld(resolver->flavor) && input->kind == INPUT_SHARED && binding.referrer &&
      binding.referrer->kind == INPUT_SHARED && is_loaded_anyway(resolver, input))
    return false;
  // GNU ld pulls a member for a common symbol only if the member gives it a value.
  const Symbol *symbol = binding.is_common ? input_symbol(input, name) : NULL;
  if (symbol &&
      (input->kind == INPUT_SHARED || (symbol->flags & ~(unsigned)SYMBOL_HIDDEN) != SYMBOL_DEFINED))
    return false;
  include(resolver, input);
  return true;
}

static bool scan_index(Resolver *resolver, size_t place) {
  LibraryScan *scan = resolver->scans[place];
  if (!scan)
    return false;
  bool pulled = false;
  while (!fibheap_empty(scan->queue)) {
    scan->round = fibheap_min_key(scan->queue) >> 32;
    const Offer *offer = fibheap_extract_min(scan->queue);
    scan->cursor = offer->index;
    pulled |= take_offer(resolver, offer);
  }
  scan->cursor = 0;
  resolver->has_work[place] = false;
  return pulled;
}

static void scan_lazily(Resolver *resolver, size_t last_source) {
  while (!fibheap_empty(resolver->lazy_queue) &&
         (size_t)(fibheap_min_key(resolver->lazy_queue) >> 32) <= last_source)
    take_offer(resolver, fibheap_extract_min(resolver->lazy_queue));
}

static void include_outright(Resolver *resolver, const Source *source) {
  Input *input = source->input;
  if (!input || source->state.format)
    return;
  if (input->kind == INPUT_SHARED &&
      !(source->state.as_needed && flavor_is_like_gnu_ld(resolver->flavor))) {
    if (source->state.as_needed)
      vec_push(&resolver->as_needed, input);
    include(resolver, input);
  } else if (source_is_object(source) && input->kind == INPUT_OBJECT) {
    include(resolver, input);
  } else if (source_is_object(source) && input->kind == INPUT_ARCHIVE) {
    Inputs members = archive_members(input);
    FOR_EACH (member, members)
      include(resolver, member);
    free(members.at);
  }
}

static unsigned group_of(const Source *source) {
  return source->state.group ? source->state.group : source->state.lib;
}

// gold goes round again only after new references from objects, not after a shared library's.
static void rescan_group(Resolver *resolver, size_t first, size_t last, size_t references) {
  for (bool pulled = true; pulled;) {
    if (resolver->flavor == LINKER_GOLD && references == resolver->new_references)
      return;
    references = resolver->new_references;
    pulled = false;
    const bool *end = &resolver->has_work[last + 1];
    for (const bool *at = &resolver->has_work[first]; (at = memchr(at, true, (size_t)(end - at)));
         at++)
      pulled |= scan_index(resolver, (size_t)(at - resolver->has_work));
  }
}

static void walk_line(Resolver *resolver) {
  const Source *sources = resolver->result->sources.list.at;
  size_t count = resolver->result->sources.list.count, group_start = 0;
  size_t references = resolver->new_references;
  for (size_t i = 0; i < count && resolver->flavor == LINKER_MOLD; i++)
    if (source_is_object(&sources[i]))
      include_outright(resolver, &sources[i]);

  for (size_t i = 0; i < count; i++) {
    include_outright(resolver, &sources[i]);
    if (resolver->lazy_queue) {
      scan_lazily(resolver, i);
      continue;
    }
    scan_index(resolver, i);
    unsigned group = group_of(&sources[i]);
    if (group && i + 1 < count && group_of(&sources[i + 1]) == group)
      continue;
    if (group)
      rescan_group(resolver, group_start, i, references);
    references = resolver->new_references;
    group_start = i + 1;
  }
}

static void find_libraries(Resolver *resolver) {
  const Sources *sources = &resolver->result->sources;
  resolver->scans = XCNEWVEC(LibraryScan *, sources->list.count + 1);
  resolver->has_work = XCNEWVEC(bool, sources->list.count + 1);
  Table by_name = {0};
  for (size_t i = 0; i < sources->list.count; i++) {
    const Source *source = &sources->list.at[i];
    if (!source->input || source_is_object(source))
      continue;
    Input *library = input_load(source->input);
    LibraryScan *scan = table_get(&by_name, library->name);
    if (!scan || scan->library != library) {
      scan = XCNEW(LibraryScan);
      scan->library = library->kind == INPUT_OBJECT ? archive_around(library) : library;
      scan->queue = fibheap_new();
      table_set(&by_name, library->name, scan);
    }
    vec_push(&scan->places, i);
    resolver->scans[i] = scan;
  }
  table_free(&by_name);
}

static const LibraryScan *scan_that_starts_at(const Resolver *resolver, size_t place) {
  const LibraryScan *scan = resolver->scans[place];
  return scan && scan->places.at[0] == place ? scan : NULL;
}

// Backwards, so that each name's list comes out in the order of the line.
static void collect_offers(Resolver *resolver) {
  vec_push(&resolver->offers, (Offer){0});
  for (size_t i = resolver->result->sources.list.count; i-- > 0;) {
    const LibraryScan *scan = scan_that_starts_at(resolver, i);
    for (size_t j = scan ? scan->library->symbols.count : 0; j-- > 0;) {
      const Symbol *symbol = &scan->library->symbols.at[j];
      if (!symbol_is_defined(symbol))
        continue;
      Binding *binding = binding_of(resolver, symbol->name);
      vec_push(&resolver->offers, (Offer){(uint32_t)i, (uint32_t)j, binding->first_offer});
      binding->first_offer = (uint32_t)resolver->offers.count - 1;
    }
  }
}

static void rename_references(Resolver *resolver, const char *from, const char *to) {
  Name name = name_of(to);
  name_map_set(&resolver->renamed, name_of(from), XDUP(Name, &name));
}

static void read_line_names(Resolver *resolver) {
  const Line *line = resolver->result->line;
  FOR_EACH (name, line->wrapped) {
    rename_references(resolver, name, concat("__wrap_", name, NULL));
    rename_references(resolver, concat("__real_", name, NULL), name);
  }
  Input *itself = input_make("the command line");
  Strings defined = STRINGS("_GLOBAL_OFFSET_TABLE_", "_end", "_edata", "__bss_start");
  vec_append(&defined, line->defined);
  FOR_EACH (name, defined)
    define(resolver, &(Symbol){name_of(name), SYMBOL_DEFINED}, itself);
  FOR_EACH (name, line->undefined)
    want(resolver, name_of(name), itself);
  FOR_EACH (name, resolver->result->sources.undefined)
    want(resolver, name_of(name), itself);
  Input *unseen = input_make("an input that the linker took");
  FOR_EACH (name, resolver->corrections->wanted)
    want(resolver, name, unseen);
}

static bool is_used(Resolver *resolver, const Input *shared) {
  FOR_EACH (symbol, shared->symbols) {
    const Binding *binding = binding_of(resolver, symbol->name);
    if (binding->definer == shared && binding->referrer)
      return true;
  }
  return false;
}

static void finish(Resolver *resolver) {
  Resolution *result = resolver->result;
  result->shared = FILTER(shared, result->shared,
                          !vec_contains(resolver->as_needed, shared) || is_used(resolver, shared));
  // gold holds a program to the needs of libraries that it drops.
  bool all_count = resolver->flavor == LINKER_GOLD && !result->line->is_shared;
  FOR_EACH (name, resolver->wanted) {
    const Binding *binding = binding_of(resolver, name);
    if (!binding->definer && (all_count || binding->referrer->kind != INPUT_SHARED ||
                              vec_contains(result->shared, binding->referrer)))
      vec_push(&result->undefined, name);
  }
  FOR_EACH (source, result->sources.list)
    if (source->input && source->input->damage && source->input->mark != resolver->serial)
      vec_push(&result->damaged, source->input);
  result->sources.has_unread |= result->damaged.count;
}

Resolution *resolve(const Line *line, Flavor flavor, const Corrections *corrections) {
  static unsigned serial;
  Resolution *result = XCNEW(Resolution);
  Resolver *resolver = XCNEW(Resolver);
  *result =
      (Resolution){.line = line, .sources = sources_find(line, flavor, true), .resolver = resolver};
  *resolver = (Resolver){
      .result = result, .flavor = flavor, .corrections = corrections, .serial = ++serial};
  if (flavor_is_like_lld(flavor))
    resolver->lazy_queue = fibheap_new();
  find_libraries(resolver);
  collect_offers(resolver);
  read_line_names(resolver);
  walk_line(resolver);
  finish(resolver);
  return result;
}

void resolution_free(Resolution *resolution) {
  Resolver *resolver = resolution->resolver;
  for (size_t i = 0; i < resolution->sources.list.count; i++)
    if (scan_that_starts_at(resolver, i))
      fibheap_delete(resolver->scans[i]->queue);
  free(resolver->scans);
  free(resolver->has_work);
  table_free(&resolution->sources.index->holders);
  free(resolver->bindings.at);
  free(resolver->offers.at);
  free(resolution->sources.list.at);
  free(resolution->sources.script_pieces.at);
  free(resolution->objects.at);
}

Binding resolution_binding(const Resolution *resolution, Name name) {
  return *binding_of(resolution->resolver, name);
}

// A shared library that came in and left the name undefined has only an old version of it.
static const Offer *first_offer(const Resolution *resolution, Name name) {
  Resolver *resolver = resolution->resolver;
  for (uint32_t at = binding_of(resolver, name)->first_offer; at;) {
    const Offer *offer = &resolver->offers.at[at];
    const Input *library = resolver->scans[offer->source]->library;
    if (!(library->symbols.at[offer->index].flags & SYMBOL_VERSIONED) ||
        library->mark != resolver->serial)
      return offer;
    at = offer->next;
  }
  return NULL;
}

const Source *resolution_provider(const Resolution *resolution, Name name) {
  const Offer *offer = first_offer(resolution, name);
  return offer ? &resolution->sources.list.at[offer->source] : NULL;
}

Input *resolution_offered(const Resolution *resolution, Name name) {
  const Offer *offer = first_offer(resolution, name);
  return offer ? input_of(resolution->resolver, offer) : NULL;
}

Input *resolution_definer(const Resolution *resolution, Name name) {
  Input *definer = resolution_binding(resolution, name).definer;
  return definer ? definer : resolution_offered(resolution, name);
}

const Source *resolution_source(const Resolution *resolution, const Input *input) {
  return FIND(source, resolution->sources.list,
              source->input && (source->input == input || source->input == input->archive));
}

void resolution_pull(Resolution *resolution, Input *member) {
  Resolver *resolver = resolution->resolver;
  if (!resolver->lazy_queue)
    resolver->lazy_queue = fibheap_new();
  include(resolver, member);
  scan_lazily(resolver, resolution->sources.list.count);
}
