// PTX is assembly text for an imaginary GPU. A line that starts with .extern declares a name that
// it needs, and one that starts with .visible, .weak or .common a name that it defines for others.
// Every name is declared before it is used, and the compiler indents the body of a function.
#include "format/gpu/ptx.h"

#include "base/text.h"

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

void ptx_read_symbols(Bytes ptx, Symbols *symbols) {
  char *text = bytes_to_string(ptx);
  for (char *rest = text; rest;) {
    const char *line = strsep(&rest, "\n");
    line += strspn(line, " \t");
    if (text_starts(line, ".extern") || text_starts(line, ".visible") ||
        text_starts(line, ".weak") || text_starts(line, ".common"))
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
      Name name = name_find(strsep(&line, " \t\r()[]{};=,+"));
      if (name_map_get(&uses, name))
        vec_push(current, name);
    }
  }
  free(text);
  return uses;
}
