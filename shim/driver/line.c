#include "driver/line.h"

#include "base/file.h"
#include "input/input.h"
#include "line/nvcc.h"
#include "line/options.h"
#include "tools.h"

#include <ctype.h>

// The options of gcc and clang that take the next word.
static const char with_value[] =
    "-[oxILlDUTuzeBAFJbhR] -M[FTQJ] -include -include-pch -imacros -isystem* -iquote -idirafter "
    "-iprefix -iwith* -isysroot -imultilib -iframework* -ivfsoverlay -cxx-isystem "
    "-stdlib++-isystem -Xlinker -Xassembler -Xpreprocessor -Xclang -Xanalyzer -Xarch_* -Xcuda-* "
    "-Xopenmp-target* -Xoffload-linker* -Xflang -target --param -mllvm -meabi -mthread-model "
    "-aux-info -dumpbase -dumpbase-ext -dumpdir --sysroot -specs --specs -wrapper --config -rpath "
    "-Tbss -Tdata -Ttext -resource-dir -working-directory -serialize-diagnostics -dependency-dot "
    "-ccc-gcc-name -ccc-install-dir -module-dir --output --language --for-linker --entry "
    "--library-directory";

static const char *const short_forms[][2] = {
    {"--output", "-o"},  {"--language", "-x"},     {"--for-linker", "-Xlinker"},
    {"--library", "-l"}, {"--library-path", "-L"},
};

static const char without_link[] =
    "-[cSEM] -MM -fsyntax-only --precompile --analyze -### --version --help* --target-help "
    "-print-* --print-* -dumpmachine -dump*version -dumpspecs --compile --preprocess --assemble";

static const char languages[] = "none c c++ cu cuda hip cl ir f[79]* ada d go lto *-* assembler";

static bool is_source(const char *path) {
  return text_matches(
      path, "*.[cCisSm] *.cc *.cpp *.cxx *.c++ *.ii *.cu *.[fF] *.[fF][0-9][0-9] *.for -");
}

static const char *short_form(const char *name) {
  for (size_t i = 0; i < COUNT_OF(short_forms); i++)
    if (text_equal(name, short_forms[i][0]))
      return short_forms[i][1];
  return name;
}

DriverOption driver_option_read(Strings words, size_t at, bool is_nvcc) {
  const char *word = words.at[at], *equals = strchr(word, '=');
  const char *bare = equals ? xstrndup(word, (size_t)(equals - word)) : word;
  const NvccOption *nvccs = is_nvcc ? nvcc_option_of(word) : NULL;
  DriverOption option = {nvccs ? nvccs->short_name : short_form(bare), equals ? equals + 1 : NULL,
                         1};
  bool takes_value = is_nvcc ? nvccs && nvccs->flags & NVCC_VALUE : text_matches(bare, with_value);
  const char *next = at + 1 < words.count ? words.at[at + 1] : NULL;
  // A line with a .cu file may be for clang, which has these with no value.
  bool lacks_number = next && text_matches(word, "-[Ot]") && !isdigit((unsigned char)*next);
  if (takes_value && !equals && next && !lacks_number)
    return (DriverOption){option.name, next, 2};
  if (!nvccs && text_matches(word, "-[oxlLTI]?*"))
    return (DriverOption){xstrndup(word, 2), word + 2, 1};
  if (text_matches(word, "-isystem[!=-]*"))
    return (DriverOption){"-isystem", word + strlen("-isystem"), 1};
  return option;
}

static bool stops_before_link(const char *word, bool is_nvcc) {
  const NvccOption *nvccs = is_nvcc ? nvcc_option_of(word) : NULL;
  return nvccs ? nvccs->flags & NVCC_NO_LINK : text_matches(word, without_link);
}

// With a number, -G is ld's.
static bool is_for_nvcc(Strings words) {
  const char *language = "none";
  for (size_t i = 0; i < words.count; i++) {
    const char *word = words.at[i], *next = i + 1 < words.count ? words.at[i + 1] : "";
    if (*word != '-') {
      if (text_equal(language, "none") ? text_ends(word, ".cu") : text_equal(language, "cu"))
        return true;
      continue;
    }
    bool has_number = *next && !next[strspn(next, "0123456789")];
    if (nvcc_owns_word(word) && !(text_equal(word, "-G") && has_number))
      return true;
    DriverOption option = driver_option_read(words, i, false);
    language = text_equal(option.name, "-x") && option.value ? option.value : language;
    i += option.length - 1;
  }
  return false;
}

static bool names_cudald(const char *variable) {
  Strings words = text_words(getenv(variable));
  return words.count && text_matches(path_name(words.at[0]), "cudald cudald++");
}

bool cudald_is_ld(void) {
  return names_cudald("LD");
}

static bool is_linker_input(const Item *item) {
  return item->kind == ITEM_LIBRARY ||
         text_matches(item->name, "*.o *.obj *.lo *.a *.so *.so.[0-9]*");
}

// ld's -S, -E, -M and -x would have a driver stop before the link or take a file for a language.
// Its -r and -Bsymbolic mean nearly the same or nothing to a driver, so they count only under
// LD=cudald.
static bool driver_would_misread(Strings words) {
  Line line = line_parse(words);
  bool is_misread = false, has_input = false;
  bool is_meant = cudald_is_ld() && !names_cudald("CC") && !names_cudald("CXX") &&
                  (line.is_shared || line.is_relocatable);
  FOR_EACH (item, line.items) {
    if (item_is_input(item) && !is_linker_input(item))
      return false;
    has_input |= item->kind == ITEM_FILE;
  }
  FOR_EACH (word, words) {
    if (text_matches(word, "-f?* -W?* -std=* -pthread -m32 -m64 -march=* -c -nostartfiles"))
      return false;
    is_misread |= text_matches(word, "-[SEMxXqiVyYa] -Bshareable") ||
                  (is_meant && text_matches(word, "-[rdGhRF] -d[cpny] -Bs[ty]* -Bdynamic -Bgroup"));
  }
  return has_input && is_misread;
}

static void note_value(DriverLine *line, DriverOption option) {
  if (!option.value)
    return;
  if (text_equal(option.name, "-o"))
    line->output = option.value;
  else if (text_equal(option.name, "-L"))
    vec_push(&line->search_folders, option.value);
  else if (text_equal(option.name, "-l"))
    vec_push(&line->libraries, option.value);
  else if (text_matches(option.name, "-I -isystem -idirafter"))
    vec_push(&line->header_folders, option.value);
}

static bool is_gpu_code(const char *path) {
  return text_matches(path, "*.ptx *.cubin *.fatbin *.ltoir");
}

DriverLine driver_line_read(Strings words, bool is_nvcc) {
  DriverLine line = {.suits_clang = true};
  bool needs_nvcc_itself = false;
  line.wants_nvcc = is_nvcc || is_for_nvcc(words);
  bool stops_early = false, has_input = false, has_ld_option = false, has_driver_word = false;
  for (size_t i = 0; i < words.count; i++) {
    const char *word = words.at[i];
    if (word[0] != '-' || !word[1]) {
      has_input = true;
      has_driver_word |= is_source(word);
      needs_nvcc_itself |= is_source(word) || is_gpu_code(word);
      vec_push(&line.files, word);
      if (text_matches(word, "- *.[cChH] *.cc *.cpp *.cxx *.c++ *.cu *.hpp"))
        vec_push(&line.sources, word);
      continue;
    }
    DriverOption option = driver_option_read(words, i, line.wants_nvcc);
    note_value(&line, option);
    if (line.wants_nvcc && text_equal(option.name, "-dlink"))
      line.has_dlink = true;
    else
      stops_early |= stops_before_link(word, line.wants_nvcc);
    needs_nvcc_itself |= text_matches(option.name, "-x -odir -optf -r --relocatable-link");
    bool is_for_linker = text_matches(option.name, "-Wl,* -Xlinker");
    has_input |= is_for_linker || text_matches(option.name, "-l -optf");
    has_driver_word |= is_for_linker || (text_equal(option.name, "-x") && option.value &&
                                         text_matches(option.value, languages) &&
                                         !file_is_regular(option.value) && *option.value != '-');
    Option as_lds = line.wants_nvcc ? (Option){0} : option_read(words, i);
    has_ld_option |= as_lds.ld_only;
    line.suits_clang &= !as_lds.ld_only || text_matches(word, "-rpath --no-undefined");
    i += (as_lds.ld_only ? as_lds.length : option.length) - 1;
  }
  line.links = has_input && !stops_early && !line.has_dlink;
  line.only_device_links = has_input && !stops_early && line.has_dlink && !needs_nvcc_itself;
  if (!line.output)
    line.output = line.has_dlink ? "a_dlink.o" : "a.out";
  line.is_for_ld = !has_driver_word && !is_nvcc && has_ld_option;
  if (!has_driver_word && !is_nvcc && driver_would_misread(words)) {
    line.is_for_ld = true;
    line.suits_clang = false;
  }
  return line;
}

bool driver_word_is_program(const char *word) {
  if (strchr("-@", *word) || text_matches(word, "*.o *.a *.so *.so.[0-9]*") || is_source(word))
    return false;
  if (strchr(word, '/'))
    return file_holds_program(word);
  return (!file_is_regular(word) || file_holds_program(word)) && tool_find(word);
}
