#include "diagnose/names/twins.h"

// A link can have a million names, too many to demangle. Twins have the same first word, which a
// mangled name gives as its length and its letters: 3c10 in _ZN3c105ErrorC1Ev.
static char *first_word(const char *symbol) {
  const char *start = symbol + strcspn(symbol, "123456789");
  char *letters;
  size_t length = strtoul(start, &letters, 10);
  bool is_leading = strspn(symbol, "_ZNKTVISW") >= (size_t)(start - symbol);
  Bytes word = {(const uint8_t *)letters, is_leading ? strnlen(letters, length) : 0};
  if (bytes_start_with(word, CLANG_STUB_PREFIX))
    word = bytes_from(word, strlen(CLANG_STUB_PREFIX));
  return bytes_to_string(word);
}

// The names that something on the line defines, and that start as a missing one does.
static Names find_candidates(const Resolution *resolution, Names missing) {
  Table words = {0};
  FOR_EACH (name, missing)
    table_add(&words, first_word(name_text(name)));
  Names candidates = {0};
  for (Name name = 0, count = (Name)name_count(); name < count; name++) {
    Binding binding = resolution_binding(resolution, name);
    if (!(binding.definer || binding.first_offer) || !text_starts(name_text(name), "_Z"))
      continue;
    char *word = first_word(name_text(name));
    if (table_has(&words, word))
      vec_push(&candidates, name);
    free(word);
  }
  table_free(&words);
  return candidates;
}

static const char *key_of(Name name, Likeness likeness) {
  return likeness.respell(text_demangle(name_text(name)));
}

static Name find_twin(Name name, Names candidates, const Table *by_key, Likeness likeness) {
  if (!likeness.respell) {
    FOR_EACH (candidate, candidates)
      if (likeness.are_alike(name_text(name), name_text(candidate)))
        return candidate;
    return NO_NAME;
  }
  const Name *twin = table_get(by_key, key_of(name, likeness));
  bool differs =
      twin && !text_equal(text_demangle(name_text(*twin)), text_demangle(name_text(name)));
  return differs ? *twin : NO_NAME;
}

Twins twins_find(const Evidence *evidence, Report *report, Likeness likeness) {
  const Resolution *resolution = evidence->plan->resolution;
  Twins twins = {0};
  Names missing = FILTER(name, report->unexplained, text_starts(name_text(name), "_Z"));
  if (!missing.count || !plan_involves_cuda(evidence->plan))
    return twins;
  Names candidates = find_candidates(resolution, missing);
  Table by_key = {0};
  if (likeness.respell)
    FOR_EACH (name, candidates)
      table_set(&by_key, key_of(name, likeness), XDUP(Name, &name));
  FOR_EACH (name, missing) {
    Name twin = find_twin(name, candidates, &by_key, likeness);
    const Input *definer = twin == NO_NAME ? NULL : resolution_definer(resolution, twin);
    if (!definer)
      continue;
    findings_add(&twins.findings, definer, name,
                 resolution_binding(resolution, name).referrer->name);
    name_map_set(&twins.spellings, name, (void *)text_demangle(name_text(twin)));
    report_explain(report, name);
  }
  table_free(&by_key);
  return twins;
}
