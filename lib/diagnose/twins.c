#include "diagnose/twins.h"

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

static const char *key_of(Name name, Respelling *respell) {
  return respell(text_demangle(name_text(name)));
}

static Table find_twins(const Resolution *resolution, Names missing, Respelling *respell) {
  Table words = {0}, by_key = {0};
  FOR_EACH (name, missing)
    table_add(&words, first_word(name_text(name)));
  for (Name name = 0, count = (Name)name_count(); name < count; name++) {
    Binding binding = resolution_binding(resolution, name);
    if (!(binding.definer || binding.first_offer) || !text_starts(name_text(name), "_Z"))
      continue;
    char *word = first_word(name_text(name));
    if (table_has(&words, word))
      table_set(&by_key, key_of(name, respell), XDUP(Name, &name));
    free(word);
  }
  table_free(&words);
  return by_key;
}

Twins twins_find(const Evidence *evidence, Report *report, Respelling *respell) {
  const Resolution *resolution = evidence->plan->resolution;
  Twins twins = {0};
  Names missing = FILTER(name, report->unexplained, text_starts(name_text(name), "_Z"));
  if (!missing.count || !plan_involves_cuda(evidence->plan))
    return twins;
  Table by_key = find_twins(resolution, missing, respell);
  FOR_EACH (name, missing) {
    const Name *twin = table_get(&by_key, key_of(name, respell));
    const Input *definer = twin ? resolution_definer(resolution, *twin) : NULL;
    const char *spelling = definer ? text_demangle(name_text(*twin)) : NULL;
    if (!definer || text_equal(spelling, text_demangle(name_text(name))))
      continue;
    findings_add(&twins.findings, definer, name,
                 resolution_binding(resolution, name).referrer->name);
    name_map_set(&twins.spellings, name, (void *)spelling);
    report_explain(report, name);
  }
  table_free(&by_key);
  return twins;
}
