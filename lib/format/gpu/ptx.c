// PTX is assembly text for an imaginary GPU. A line that starts with .extern declares a name that
// it needs, and one that starts with .visible, .weak or .common a name that it defines for others.
// Every name is declared before it is used, and the compiler indents the body of a function.
#include "format/gpu/ptx.h"

#include "base/text.h"

#include <sys/param.h>

// A declaration is directives, which start with a dot, their numbers, and for a function its
// result in brackets. The first other word is the name:
//
//   .extern .func (.param .b32 result) name
//   .visible .global .attribute(.managed) .align 4 .u32 name = 3;
PtxDeclaration ptx_read_declaration(const char *line, Bytes later) {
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
      Bytes name = {(const uint8_t *)line, length};
      if (is_weak_variable && bytes_find(later, name).data)
        flags |= SYMBOL_USED | (strchr(line, '=') || strstr(line, "[1]") ? 0 : SYMBOL_BLANK);
      return (PtxDeclaration){name, flags};
    }
    line += length;
  }
  return (PtxDeclaration){0};
}

bool ptx_is_external(const char *line) {
  return text_starts(line, ".extern") || text_starts(line, ".visible") ||
         text_starts(line, ".weak") || text_starts(line, ".common");
}

void ptx_read_symbols(Bytes ptx, Symbols *symbols) {
  char *text = bytes_to_string(ptx);
  Bytes all = bytes_of_string(text);
  for (char *rest = text; rest;) {
    const char *line = strsep(&rest, "\n");
    line += strspn(line, " \t");
    if (!ptx_is_external(line))
      continue;
    PtxDeclaration declared =
        ptx_read_declaration(line, rest ? bytes_from(all, (size_t)(rest - text)) : (Bytes){0});
    if (declared.name.data)
      vec_push(symbols, (Symbol){name_of_bytes(declared.name), declared.flags});
  }
  free(text);
}

NameMap ptx_read_uses(Bytes ptx) {
  NameMap uses = {0};
  Names *current = NULL;
  char *text = bytes_to_string(ptx);
  for (char *rest = text; rest;) {
    char *line = strsep(&rest, "\n");
    Bytes declared = {0};
    if (*line == '.' && !text_matches(line, ".version* .target* .file* .section* .pragma*"))
      declared = ptx_read_declaration(line, (Bytes){0}).name;
    if (declared.data)
      current = name_map_obtain(&uses, name_of_bytes(declared), sizeof *current);
    while (current && line) {
      Name name = name_find(strsep(&line, " \t\r()[]{};=,+"));
      if (name_map_get(&uses, name))
        vec_push(current, name);
    }
  }
  free(text);
  return uses;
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
