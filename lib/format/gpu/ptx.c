// PTX is assembly text for an imaginary GPU. A line that starts with .extern declares a name that
// it needs, and one that starts with .visible, .weak or .common a name that it defines for others.
// Every name is declared before it is used, and the compiler indents the body of a function.
#include "format/gpu/ptx.h"

#include "base/hash.h"
#include "base/text.h"

#include <sys/param.h>

static const char separators[] = " \t\r()[]{};=,+";

// A declaration is directives, which start with a dot, their numbers, and for a function its
// result in brackets. The first other word is the name:
//
//   .extern .func (.param .b32 result) name
//   .visible .global .attribute(.managed) .align 4 .u32 name = 3;
static void read_declaration(const char *line, const char *later, Symbols *symbols) {
  unsigned flags = text_starts(line, ".extern") ? 0 : SYMBOL_DEFINED;
  flags |= text_starts(line, ".weak") ? SYMBOL_WEAK : 0;
  bool is_weak_variable = text_matches(line, ".weak?.global?* .weak?.const?*");
  for (int depth = 0; *line;) {
    size_t length = strcspn(line, " \t\r()[;=,");
    if (length == 0) {
      depth += (*line == '(') - (*line == ')');
      length = 1;
    } else if (text_starts(line, ".func") || text_starts(line, ".entry")) {
      flags |= SYMBOL_FUNCTION | (line[1] == 'e' ? SYMBOL_KERNEL : 0);
    } else if (text_starts(line, ".shared") || text_starts(line, ".managed")) {
      flags |= line[1] == 's' ? SYMBOL_SHARED : SYMBOL_MANAGED;
    } else if (depth == 0 && !strchr(".0123456789", *line)) {
      Name name = name_of_bytes((Bytes){(const uint8_t *)line, length});
      if (is_weak_variable && strstr(later, name_text(name)))
        flags |= SYMBOL_USED | (strchr(line, '=') || strstr(line, "[1]") ? 0 : SYMBOL_BLANK);
      vec_push(symbols, (Symbol){name, flags});
      return;
    }
    line += length;
  }
}

static bool is_external(const char *line) {
  return text_starts(line, ".extern") || text_starts(line, ".visible") ||
         text_starts(line, ".weak") || text_starts(line, ".common");
}

void ptx_read_symbols(Bytes ptx, Symbols *symbols) {
  char *text = bytes_to_string(ptx);
  for (char *rest = text; rest;) {
    const char *line = strsep(&rest, "\n");
    line += strspn(line, " \t");
    if (is_external(line))
      read_declaration(line, rest ? rest : "", symbols);
  }
  free(text);
}

NameMap ptx_read_uses(Bytes ptx) {
  NameMap uses = {0};
  Names *current = NULL;
  char *text = bytes_to_string(ptx);
  for (char *rest = text; rest;) {
    char *line = strsep(&rest, "\n");
    Symbols declared = {0};
    if (*line == '.' && !text_matches(line, ".version* .target* .file* .section* .pragma*"))
      read_declaration(line, "", &declared);
    FOR_EACH (symbol, declared)
      current = name_map_obtain(&uses, symbol->name, sizeof *current);
    free(declared.at);
    while (current && line) {
      Name name = name_find(strsep(&line, separators));
      if (name_map_get(&uses, name))
        vec_push(current, name);
    }
  }
  free(text);
  return uses;
}

typedef struct {
  Symbol symbol;
  bool is_external;
} Declared;

typedef struct {
  Ties *ties;
  Arch arch;
  NameMap by_name; // to a Declared
  VEC(Declared *) all;
  // The function or variable whose definition is being read, or NULL.
  const Declared *current;
  uint64_t digest;
  bool has_passed_name, has_body, is_in_call;
} TieReader;

// A function that is only announced has no body.
static void end_definition(TieReader *reader) {
  const Symbol *symbol = reader->current ? &reader->current->symbol : NULL;
  if (symbol && symbol->flags & SYMBOL_WEAK && !(symbol->flags & SYMBOL_SHARED) &&
      (reader->has_body || !(symbol->flags & SYMBOL_FUNCTION)))
    ties_add_body(reader->ties, symbol->name, reader->arch, reader->digest, 0);
  reader->current = NULL;
}

static void start_definition(TieReader *reader, const char *line) {
  end_definition(reader);
  Symbols found = {0};
  read_declaration(line, "", &found);
  FOR_EACH (symbol, found) {
    Declared *declared = name_map_get(&reader->by_name, symbol->name);
    if (!declared) {
      declared = name_map_obtain(&reader->by_name, symbol->name, sizeof *declared);
      vec_push(&reader->all, declared);
    }
    *declared =
        (Declared){{symbol->name, symbol->flags | declared->symbol.flags}, is_external(line)};
    reader->current = declared;
  }
  free(found.at);
  reader->digest = 0;
  reader->has_passed_name = reader->has_body = reader->is_in_call = false;
}

// The compiler numbers its labels and literals through the whole module, so they differ between two
// copies of one function.
static bool is_numbered(const char *word) {
  return *word == '$' || text_matches(word, "_$_* __local_depot* __unnamed* prototype_*");
}

// A function that is named anywhere but in a call has its address taken.
static void read_word(TieReader *reader, const char *word) {
  if (!is_numbered(word))
    reader->digest = XXH3_64bits_withSeed(word, strlen(word), reader->digest);
  reader->is_in_call |= text_equal(word, "call") || text_starts(word, "call.");
  reader->ties->uses_pointers |= text_starts(word, ".call"); // a list of what a pointer may call
  Declared *named = strchr(".%", *word) ? NULL : name_map_get(&reader->by_name, name_find(word));
  if (!named)
    return;
  if (named == reader->current && !reader->has_passed_name)
    reader->has_passed_name = true;
  else if (named->symbol.flags & SYMBOL_FUNCTION)
    reader->ties->uses_pointers |= !reader->is_in_call;
  else if (!(named->symbol.flags & SYMBOL_SHARED))
    named->symbol.flags |= SYMBOL_USED;
}

static void read_statements(TieReader *reader, char *line) {
  reader->has_body |= strchr(line, '{') != NULL;
  while (line) {
    for (char *statement = strsep(&line, ";"); statement;) {
      const char *word = strsep(&statement, separators);
      if (*word)
        read_word(reader, word);
    }
    if (line)
      reader->is_in_call = false;
  }
}

void ptx_read_ties(Bytes ptx, Arch arch, Symbols *symbols, Ties *ties) {
  TieReader reader = {ties, .arch = arch};
  char *text = bytes_to_string(ptx);
  for (char *rest = text; rest;) {
    char *line = strsep(&rest, "\n"), *comment = strstr(line, "//");
    if (comment)
      *comment = '\0';
    const char *start = line + strspn(line, " \t");
    if (is_external(line) || text_matches(line, ".func* .entry* .global* .const* .shared*"))
      start_definition(&reader, line);
    else if (text_starts(start, ".section")) // of debug information, which names everything
      end_definition(&reader);
    if (reader.current && !text_starts(start, ".loc\t") && !text_starts(start, ".loc ") &&
        !text_starts(start, ".file"))
      read_statements(&reader, line);
  }
  end_definition(&reader);
  FOR_EACH (declared, reader.all) {
    if (declared->is_external)
      vec_push(symbols, declared->symbol);
    free(declared);
  }
  free(reader.all.at);
  free(reader.by_name.at);
  free(text);
}

// The compiler declares an array or a structure as bytes, and anything else as one number:
//
//   .visible .const .align 4 .b8 name[400] = {1, 2};
//   .const .align 8 .u64 name[2] = {generic(a), generic(b)};
static uint64_t size_of_variable(const char *line) {
  enum { WIDEST_NUMBER = 8 };
  const char *count = line + strcspn(line, "[=");
  if (*count != '[')
    return WIDEST_NUMBER;
  uint32_t elements = (uint32_t)strtoul(count + 1, NULL, 10);
  uint64_t size = (uint64_t)elements * (strstr(line, " .b8 ") ? 1 : WIDEST_NUMBER);
  return size + -size % WIDEST_NUMBER;
}

void ptx_read_sizes(Bytes ptx, Ties *ties) {
  enum { INSTRUCTION_SIZE = 16 };
  uint64_t constants = 0, instructions = 0;
  char *text = bytes_to_string(ptx);
  for (char *rest = text; rest;) {
    const char *line = strsep(&rest, "\n");
    if (*line == '\t' && text_ends(line, ";"))
      instructions += INSTRUCTION_SIZE;
    else if (*line == '.' && !text_starts(line, ".extern") && strstr(line, ".const "))
      constants += size_of_variable(line);
  }
  free(text);
  ties->constants = MAX(ties->constants, constants);
  ties->instructions = MAX(ties->instructions, instructions);
}
