// A -l stands for the first library of its name. A later one, as a rule the one that has just been
// built, has what that lacks.
#include "base/file.h"
#include "diagnose/finding.h"

typedef struct {
  const Source *source;
  Input *hidden;
} Shadow;

typedef VEC(Shadow) Shadows;

static Shadows find_shadows(const Plan *plan) {
  const Sources *sources = &plan->resolution->sources;
  Strings folders = {0};
  paths_add_distinct(&folders, sources->folders);
  Shadows shadows = {0};
  FOR_EACH (source, sources->list) {
    const char *name = text_after(source->name, "-l");
    if (!name || !source->input || family_of_input(source->input))
      continue;
    Strings files = STRINGS(format("lib%s.so", name), format("lib%s.a", name));
    if (*name == ':')
      files = STRINGS(name + 1);
    FOR_EACH (folder, folders)
      FOR_EACH (file, files) {
        Input *other = input_open(path_join(folder, file));
        if (other && !path_same(other->path, source->input->path) &&
            (other->kind == INPUT_ARCHIVE || !source->state.is_static))
          vec_push(&shadows, (Shadow){source, other});
      }
  }
  return shadows;
}

// The program that loads a shared output may bring a later release of any other library.
static bool matters(const Plan *plan, Input *hidden) {
  return (plan_must_be_complete(plan) && line_shows_cuda(plan)) ||
         ANY(part, input_parts(hidden), input_shows_cuda(part));
}

void diagnose_shadowed_library(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  if (!report->unexplained.count)
    return;
  Shadows shadows = find_shadows(plan);
  Findings findings = {0};
  FOR_EACH (name, report->unexplained) {
    const Shadow *shadow = FIND(each, shadows, input_defines(input_load(each->hidden), name));
    if (shadow && !resolution_provider(plan->resolution, name))
      findings_add(&findings, shadow, name,
                   resolution_binding(plan->resolution, name).referrer->name);
  }
  FOR_EACH (finding, findings) {
    const Shadow *shadow = finding->cause;
    if (!matters(plan, shadow->hidden))
      continue;
    const char *what = format("%s in %s, which %s hides", finding_word(finding, "is", "are"),
                              shadow->hidden->path, shadow->source->input->path);
    Message *message = finding_report(evidence, report, finding, what);
    message_line(message, "the linker takes the first library that it finds for %s",
                 shadow->source->name);
    message_line(message, "fix: write %s in place of %s", text_quote(shadow->hidden->path),
                 shadow->source->name);
    report->unexplained = FILTER(name, report->unexplained, !input_defines(shadow->hidden, name));
  }
}
