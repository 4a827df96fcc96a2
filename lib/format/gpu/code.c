// GPU code comes in four forms.
//
// - Machine code for one architecture is an ELF file, called a cubin. Its symbol table lists device
//   functions and variables as a host object's would, and a bit in st_other marks the kernels.
// - PTX is assembly text for an imaginary GPU; see ptx.c.
// - LTO IR is the compiler's own, and shows nothing but its version.
// - Bitcode is LLVM's IR, from clang -foffload-lto. It has a table of symbols; see lto.c.
#include "format/gpu/code.h"

#include "format/elf.h"
#include "format/gpu/cubin.h"
#include "format/gpu/ptx.h"
#include "format/lto.h"

#include <sys/param.h>

const char *release_name(Release release) {
  return release ? format("%u.%u", release_major(release), release % 100) : "of unknown version";
}

Release release_find(Bytes text) {
  Bytes words = bytes_of_string("tools, release ");
  Bytes rest = bytes_from(bytes_find(text, words), words.size);
  char digits[8] = "", *dot;
  bytes_read(rest, 0, digits, rest.size < sizeof digits ? rest.size : sizeof digits - 1);
  unsigned long major = strtoul(digits, &dot, 10);
  return *dot == '.' ? (Release)RELEASE(major, strtoul(dot + 1, NULL, 10)) : 0;
}

// For each symbol, whether a relocation in code or data names it. The caller frees the array.
static bool *find_used(const Elf *elf, size_t count) {
  bool *is_used = XCNEWVEC(bool, count);
  FOR_EACH_SECTION (section, elf) {
    if (!text_matches(section.name, ".rel*.text.* .rel*.nv.constant* .rel*.nv.global.init"))
      continue;
    ElfRelocations relocations = elf_read_relocations(elf, section);
    FOR_EACH (each, relocations)
      if (ELF64_R_SYM(each->r_info) < count)
        is_used[ELF64_R_SYM(each->r_info)] = true;
    free(relocations.at);
  }
  return is_used;
}

// Most sections are nvlink's to judge: those of shared memory and of uninitialised variables, for
// one, have a size and no bytes in the file.
static bool read_cubin_symbols(Bytes cubin, Symbols *symbols) {
  Elf elf;
  elf_open(&elf, cubin);
  ElfSymbols table = elf_symbols(&elf, SHT_SYMTAB);
  bool *is_used = NULL;
  FOR_EACH_SYMBOL (symbol, &table, 1) {
    if (symbol.binding == STB_LOCAL)
      continue;
    unsigned flags = (symbol.section ? SYMBOL_DEFINED : 0) |
                     (symbol.binding == STB_WEAK ? SYMBOL_WEAK : 0) |
                     (symbol.type == STT_FUNC ? SYMBOL_FUNCTION : 0) |
                     (symbol.other & CUBIN_KERNEL ? SYMBOL_KERNEL : 0);
    const char *section =
        flags == (SYMBOL_DEFINED | SYMBOL_WEAK) ? elf_section(&elf, symbol.section).name : "";
    if (symbol.type != STT_FUNC)
      flags |= (symbol.other & CUBIN_SHARED ? SYMBOL_SHARED : 0) |
               (symbol.other & CUBIN_MANAGED ? SYMBOL_MANAGED : 0);
    if (text_matches(section, ".nv.global* .nv.constant*")) {
      is_used = is_used ? is_used : find_used(&elf, table.count);
      // An object of an empty class has one byte.
      flags |= (is_used[symbol.index] ? SYMBOL_USED : 0) |
               (text_equal(section, ".nv.global") && symbol.size > 1 ? SYMBOL_BLANK : 0);
    }
    vec_push(symbols, (Symbol){name_of(symbol.name), flags});
  }
  free(is_used);
  return table.count;
}

bool code_read_symbols(CodeKind kind, Bytes code, Symbols *symbols) {
  if (kind == CODE_MACHINE)
    return read_cubin_symbols(code, symbols);
  if (kind == CODE_BITCODE)
    return lto_read_bitcode(code, symbols);
  ptx_read_symbols(code, symbols);
  return code.data != NULL;
}

bool cubin_symbol_is_kernel(ElfSymbol symbol) {
  return symbol.section && symbol.type == STT_FUNC && symbol.other & CUBIN_KERNEL;
}

void code_read_kernels(CodeKind kind, Bytes code, size_t limit, Names *kernels) {
  Elf elf;
  elf_open(&elf, code);
  ElfSymbols table = elf_symbols(&elf, SHT_SYMTAB);
  FOR_EACH_SYMBOL (symbol, &table, 1)
    if (cubin_symbol_is_kernel(symbol) && kernels->count < limit)
      names_add_once(kernels, name_of(symbol.name));
  Bytes lead = bytes_of_string(".entry ");
  while (kind == CODE_PTX && kernels->count < limit && (code = bytes_find(code, lead)).data) {
    code = bytes_from(code, lead.size);
    size_t length = 0;
    while (length < code.size && !strchr("( \r\n", code.data[length]))
      length++;
    names_add_once(kernels, name_of_bytes(bytes_slice(code, 0, length)));
  }
}

// The first release that reads this version of PTX.
static Release ptx_release(unsigned major, unsigned minor) {
  if (major == 8 && minor >= 6)
    minor++;
  return major >= 7 ? RELEASE(major + 4, minor) : 0;
}

// The same for LTO IR, whose version does not rise with every release. CUDA 12's has several.
static Release ir_release(unsigned major, unsigned minor) {
  enum { FIRST_OF_13 = 65 };
  // The last is a guess for any version that is yet to come.
  static const Release releases[] = {RELEASE(13, 0), RELEASE(13, 1), RELEASE(13, 3),
                                     RELEASE(13, 6)};
  if (major != 1 || minor < FIRST_OF_13)
    return 0;
  return releases[MIN(minor - FIRST_OF_13, COUNT_OF(releases) - 1)];
}

Release code_release(const Code *code, Bytes fatbin) {
  if (code->kind == CODE_PTX)
    return ptx_release(code->major, code->minor);
  if (code->kind == CODE_LTO)
    return ir_release(code->major, code->minor);
  if (code->kind == CODE_BITCODE)
    return 0;

  // An older cubin has the release as its ELF version, a newer one in a note.
  Bytes cubin = fatbin_unpack(fatbin, code);
  Elf elf;
  Release release = 0;
  if (elf_open(&elf, cubin))
    release = elf.version > EV_CURRENT
                  ? RELEASE(elf.version / 10, elf.version % 10)
                  : release_find(elf_section_named(&elf, TOOL_NOTE_SECTION).bytes);
  free((void *)cubin.data);
  return release;
}
