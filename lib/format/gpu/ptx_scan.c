// A large program has many megabytes of PTX, nearly all of it instructions and numbers. So
// most words are passed over by their first character, and modules can be scanned side by side.
#include "base/hash.h"
#include "base/table.h"
#include "base/text.h"
#include "format/gpu/ptx.h"

#include <limits.h>

typedef struct {
  char *name;
  unsigned flags; // a Symbol's
  bool is_external;
} Declared;

typedef struct {
  const Declared *declared;
  uint64_t digest;
} Body;

struct PtxScan {
  VEC(Declared *) declared;
  VEC(Body) weak_bodies;
  bool uses_pointers;
};

typedef struct {
  PtxScan *scan;
  Table by_name; // to a Declared
  // The function or variable whose definition is being read, or NULL.
  const Declared *current;
  uint64_t digest;
  bool has_passed_name, has_body, is_in_call;
} Scanner;

static bool ends_word(char character) {
  static const bool ends[UCHAR_MAX + 1] = {
      ['\0'] = true, [' '] = true, ['\t'] = true, ['\r'] = true, ['('] = true,
      [')'] = true,  ['['] = true, [']'] = true,  ['{'] = true,  ['}'] = true,
      [';'] = true,  ['='] = true, [','] = true,  ['+'] = true};
  return ends[(unsigned char)character];
}

// A function that is only announced has no body.
static void end_definition(Scanner *scanner) {
  unsigned flags = scanner->current ? scanner->current->flags : 0;
  if (flags & SYMBOL_WEAK && !(flags & SYMBOL_SHARED) &&
      (scanner->has_body || !(flags & SYMBOL_FUNCTION)))
    vec_push(&scanner->scan->weak_bodies, (Body){scanner->current, scanner->digest});
  scanner->current = NULL;
}

static Declared *obtain_declared(Scanner *scanner, Bytes name) {
  char *text = bytes_to_string(name);
  Declared *declared = table_obtain(&scanner->by_name, text, sizeof *declared);
  if (!declared->name)
    vec_push(&scanner->scan->declared, declared);
  free(declared->name);
  declared->name = text;
  return declared;
}

static void start_definition(Scanner *scanner, const char *line) {
  end_definition(scanner);
  PtxDeclaration declaration = ptx_read_declaration(line, (Bytes){0});
  if (declaration.name.data) {
    Declared *declared = obtain_declared(scanner, declaration.name);
    declared->flags |= declaration.flags;
    declared->is_external = ptx_is_external(line);
    scanner->current = declared;
  }
  scanner->digest = 0;
  scanner->has_passed_name = scanner->has_body = scanner->is_in_call = false;
}

// The compiler numbers its labels and literals through the whole module, so they differ between two
// copies of one function.
static bool is_numbered(const char *word) {
  return *word == '$' || text_starts(word, "_$_") || text_starts(word, "__local_depot") ||
         text_starts(word, "__unnamed") || text_starts(word, "prototype_");
}

// A function that is named anywhere but in a call has its address taken.
static void read_mention(Scanner *scanner, Declared *named) {
  if (named == scanner->current && !scanner->has_passed_name)
    scanner->has_passed_name = true;
  else if (named->flags & SYMBOL_FUNCTION)
    scanner->scan->uses_pointers |= !scanner->is_in_call;
  else if (!(named->flags & SYMBOL_SHARED))
    named->flags |= SYMBOL_USED;
}

static void read_word(Scanner *scanner, const char *word, size_t length) {
  bool is_number_or_register = (*word >= '0' && *word <= '9') || *word == '%';
  if (scanner->current->flags & SYMBOL_WEAK && (is_number_or_register || !is_numbered(word)))
    scanner->digest = XXH3_64bits_withSeed(word, length, scanner->digest);
  if (is_number_or_register)
    return;
  if (*word == '.') { // .calltargets and .callprototype say what a pointer may call
    scanner->scan->uses_pointers |= text_starts(word, ".call");
    return;
  }
  scanner->is_in_call |= text_equal(word, "call") || text_starts(word, "call.");
  Declared *named = table_get(&scanner->by_name, word);
  if (named)
    read_mention(scanner, named);
}

static void read_statements(Scanner *scanner, char *line) {
  for (char ending = ' '; ending; line++) {
    char *word = line;
    while (!ends_word(*line))
      line++;
    ending = *line;
    *line = '\0';
    if (line > word)
      read_word(scanner, word, (size_t)(line - word));
    scanner->has_body |= ending == '{';
    scanner->is_in_call &= ending != ';';
  }
}

static void read_line(Scanner *scanner, char *line) {
  char *comment = strstr(line, "//");
  if (comment)
    *comment = '\0';
  if (*line == '.' &&
      (ptx_is_external(line) || text_matches(line, ".func* .entry* .global* .const* .shared*")))
    start_definition(scanner, line);
  line += strspn(line, " \t");
  if (text_starts(line, ".section")) // of debug information, which names everything
    end_definition(scanner);
  if (scanner->current && !text_starts(line, ".loc\t") && !text_starts(line, ".loc ") &&
      !text_starts(line, ".file"))
    read_statements(scanner, line);
}

PtxScan *ptx_scan(Bytes ptx) {
  Scanner scanner = {.scan = XCNEW(PtxScan)};
  char *text = bytes_to_string(ptx);
  for (char *rest = text; rest;)
    read_line(&scanner, strsep(&rest, "\n"));
  end_definition(&scanner);
  table_free(&scanner.by_name);
  free(text);
  return scanner.scan;
}

void ptx_scan_deliver(PtxScan *scan, Arch arch, Symbols *symbols, Ties *ties) {
  ties->uses_pointers |= scan->uses_pointers;
  FOR_EACH (body, scan->weak_bodies)
    ties_add_body(ties, name_of(body->declared->name), arch, body->digest, 0);
  FOR_EACH (declared, scan->declared) {
    if (declared->is_external)
      vec_push(symbols, (Symbol){name_of(declared->name), declared->flags});
    free(declared->name);
    free(declared);
  }
  free(scan->declared.at);
  free(scan->weak_bodies.at);
  free(scan);
}
