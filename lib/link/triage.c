// Whether a link needs a plan at all. Most have no CUDA and must lose no time, so these are quick
// looks at section names and undefined symbols.
#include "base/file.h"
#include "format/offload.h"
#include "link/steps.h"

static bool elf_shows_cuda(const Elf *elf) {
  FOR_EACH_SECTION (section, elf)
    if (cuda_owns_section(section.name) || text_matches(section.name, OFFLOAD_TABLE_SECTIONS))
      return true;
  ElfSymbols table = elf_symbols(elf, elf->type == ET_REL ? SHT_SYMTAB : SHT_DYNSYM);
  FOR_EACH_SYMBOL (symbol, &table, table.first_global)
    if (symbol_is_open_cuda_name(symbol))
      return true;
  return false;
}

static bool file_shows_cuda(const char *path) {
  Bytes bytes = file_map(path);
  Elf elf;
  bool shows = elf_open(&elf, bytes) && elf_shows_cuda(&elf);
  file_unmap(bytes);
  return shows;
}

static bool is_conftest(Input *input) {
  const char *name = input && input->kind == INPUT_OBJECT ? input_load(input)->source : NULL;
  return name && text_matches(path_name(name), "conftest.*");
}

// autoconf, CMake and Meson give their test programs names or folders of their own. Only autoconf's
// first probe has no -o.
static bool is_probe(const Line *line, const Sources *sources) {
  return (text_equal(line->output, "a.out") &&
          ANY(each, sources->list, is_conftest(each->input))) ||
         text_matches(path_name(line->output),
                      "conftest conftest.* conftest[0-9] libconftest.* cmTC_?????") ||
         text_matches(
             path_absolute(line->output),
             "*/CMakeFiles/CMakeScratch/* */CMakeFiles/CMakeTmp/* */CMakeFiles/*/CompilerId*/* "
             "*/CMakeFiles/_CMakeLTOTest-* */meson-private/*");
}

static void need_plan(Link *link) {
  Facts *facts = &link->facts;
  facts->needs_plan = true;
  facts->is_probe = is_probe(&link->line, &link->sources);
  facts->wants_static_libstdcxx =
      strings_contain(text_words(getenv("COLLECT_GCC_OPTIONS")), "-static-libstdc++");
  if (facts->flavor <= LINKER_BFD && !link->line.run_paths.count)
    facts->default_run_path = text_from_environment("LD_RUN_PATH");
}

static bool is_cuda_object(const Source *source) {
  return source_is_object(source) && source->input->kind == INPUT_OBJECT && !source->state.format &&
         file_shows_cuda(source->input->path);
}

void link_triage_inputs(Link *link) {
  if (ANY(source, link->sources.list, source_is_missing_cuda(source) || is_cuda_object(source)))
    need_plan(link);
}

static bool is_cuda_library(const Input *shared) {
  return family_of_input(shared) || file_shows_cuda(shared->path);
}

bool link_triage_run(Link *link) {
  if (link->given->status || (file_is_regular(link->output) && file_shows_cuda(link->output)) ||
      ANY(shared, sources_shared(&link->sources), is_cuda_library(shared)))
    need_plan(link);
  return link->facts.needs_plan;
}
