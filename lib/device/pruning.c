// An entry is matched by its text up to the first *. With the definitions in the order of their
// names, those that start with that text lie side by side.
#include "device/pruning.h"

typedef struct {
  Name name;
  DeviceJob *image;
} Definition;

typedef VEC(Definition) Definitions;

static int by_name(const void *a, const void *b) {
  const Definition *first = a, *second = b;
  return strcmp(name_text(first->name), name_text(second->name));
}

static int by_entry(const void *a, const void *b) {
  const HostReference *first = a, *second = b;
  int order = strcmp(name_text(first->entry), name_text(second->entry));
  return order ? order : strcmp(name_text(first->section), name_text(second->section));
}

// A module has each symbol once for each architecture, and one for each image will do.
static Definitions list_definitions(DeviceJobs images) {
  Definitions definitions = {0};
  NameMap latest_image = {0};
  FOR_EACH (image, images) {
    FOR_EACH (module, image->modules) {
      FOR_EACH (symbol, module_code_symbols(module)) {
        bool is_entity = symbol->flags & SYMBOL_KERNEL || !(symbol->flags & SYMBOL_FUNCTION);
        if (!is_entity || !symbol_is_defined(symbol) ||
            name_map_get(&latest_image, symbol->name) == image)
          continue;
        name_map_set(&latest_image, symbol->name, image);
        vec_push(&definitions, (Definition){symbol->name, image});
      }
    }
  }
  free(latest_image.at);
  vec_sort(definitions, by_name);
  return definitions;
}

// One entry may match several definitions in an image, and is added only once.
static void add_reference(DeviceJob *image, HostReference reference) {
  if (!image->references.count || by_entry(&vec_last(image->references), &reference) != 0)
    vec_push(&image->references, reference);
}

static bool entry_matches(const char *entry, const char *name) {
  size_t fixed = strcspn(entry, "*");
  return entry[fixed] ? strncmp(name, entry, fixed) == 0 : text_equal(name, entry);
}

static void share_reference(Definitions definitions, HostReference reference) {
  const char *entry = name_text(reference.entry);
  size_t fixed = strcspn(entry, "*");
  size_t at = LOWER_BOUND(each, definitions, strncmp(name_text(each->name), entry, fixed) < 0);
  for (; at < definitions.count && entry_matches(entry, name_text(definitions.at[at].name)); at++)
    add_reference(definitions.at[at].image, reference);
}

// If nvlink hears of no launch at all, it takes the lists to be missing and keeps every kernel. An
// image whose own kernels are all unused would be such a case, so each is told of a made-up one.
static void mention_a_launch(DeviceJobs images) {
  HostReference launch = {name_of(".nvHRKE"), name_of("__cudald_elsewhere")};
  FOR_EACH (image, images)
    add_reference(image, launch);
}

void pruning_share_references(DeviceJobs images, HostReferences listed) {
  HostReferences sorted = MAP(HostReferences, each, listed, *each);
  vec_sort(sorted, by_entry);
  Definitions definitions = list_definitions(images);
  for (size_t i = 0; i < sorted.count; i++)
    if (!i || by_entry(&sorted.at[i - 1], &sorted.at[i]) != 0)
      share_reference(definitions, sorted.at[i]);
  if (ANY(each, listed, text_starts(name_text(each->section), ".nvHRK")))
    mention_a_launch(images);
  free(sorted.at);
  free(definitions.at);
}
