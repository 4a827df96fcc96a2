// Whether a link needs a plan at all. Most have no CUDA and must lose no time, so these are quick
// looks at section names and undefined symbols.
#include "base/file.h"
#include "link/steps.h"
#include "plan/probe.h"
#include "plan/query.h"
#include "toolkit/glance.h"

static bool is_conftest(Input *input) {
  const char *name = input && input->kind == INPUT_OBJECT ? input_load(input)->source : NULL;
  return name && text_matches(path_name(name), "conftest.*");
}

// Only autoconf's first probe has no -o.
static bool is_probe(const Line *line, const Sources *sources) {
  return path_is_probes(line->output) ||
         (text_equal(line->output, "a.out") && ANY(each, sources->list, is_conftest(each->input)));
}

static void need_plan(Link *link) {
  Facts *facts = &link->facts;
  facts->needs_plan = true;
  facts->is_probe = is_probe(&link->line, &link->sources);
  facts->wants_static_libstdcxx =
      strings_contain(text_words(getenv("COLLECT_GCC_OPTIONS")), "-static-libstdc++");
  if (flavor_is_like_gnu_ld(facts->flavor) && !link->line.run_paths.count)
    facts->default_run_path = text_from_environment("LD_RUN_PATH");
}

static bool is_cuda_object(const Source *source) {
  return source_is_object(source) && source->input->kind == INPUT_OBJECT && !source->state.format &&
         file_shows_cuda(source->input->path);
}

static bool offers_prelink(Input *input) {
  return input && input->kind == INPUT_ARCHIVE && !family_of_input(input) &&
         ANY(symbol, input_load(input)->symbols,
             text_starts(name_text(symbol->name), REGISTER_PREFIX));
}

// To read the archives' indexes takes time, so that is done only beside the runtime.
static bool has_archived_prelink(const Link *link) {
  return ANY(each, link->sources.list,
             each->input && family_of_input(each->input) == family_runtime) &&
         ANY(each, link->sources.list, offers_prelink(each->input));
}

// A line with an archived prelink is as a rule sound, but it takes a run of nvlink to be sure. That
// and the planning go on while the real linker runs.
void link_triage_inputs(Link *link) {
  if (ANY(source, link->sources.list, source_is_missing_cuda(source) || is_cuda_object(source))) {
    need_plan(link);
  } else if (has_archived_prelink(link)) {
    linker_start_given(link);
    need_plan(link);
  }
}

static bool is_cuda_library(const Input *shared) {
  return family_of_input(shared) || file_shows_cuda(shared->path);
}

// The system's own libraries are not followed: their packages bring what they need.
static bool has_cuda_behind(const Link *link) {
  Inputs own = FILTER(each, sources_shared(&link->sources), library_is_users(each));
  if (!own.count)
    return false;
  Load load = sources_describe_load(&link->line, &link->sources, own);
  load.preloaded = own;
  load.reads_environment = true;
  loader_start(&load);
  return ANY(each, load.files,
             each->needer && each->route != ROUTE_PRELOADED &&
                 (each->family || (each->file && library_is_users(each->file) &&
                                   file_shows_cuda(each->file->path))));
}

bool link_triage_run(Link *link) {
  if (link->given->status || (file_is_regular(link->output) && file_shows_cuda(link->output)) ||
      ANY(shared, sources_shared(&link->sources), is_cuda_library(shared)) || has_cuda_behind(link))
    need_plan(link);
  return link->facts.needs_plan;
}
