// The link has the right one of NVIDIA's libraries, from a release that is too old to have the
// name.
#include "base/file.h"
#include "diagnose/finding.h"
#include "toolkit/api/added.h"
#include "toolkit/api/removed.h"
#include "toolkit/installed.h"

// A library of any toolkit on the machine that has the name, in the wanted form if there is one.
static const Library *find_newer(const Plan *plan, Name name, bool is_static) {
  Libraries all = libraries_everywhere(plan->settings->toolkit, family_of_symbol(name_text(name)));
  const Library *library =
      FIND(each, all, each->is_static == is_static && library_exports(each, name));
  return library ? library : FIND(each, all, library_exports(each, name));
}

// The family's libraries that are on the line, or else those that cudald could have added.
static Inputs libraries_at_hand(const Plan *plan, Name name) {
  const Family *family = family_of_symbol(name_text(name));
  Inputs files = MAP_IF(Inputs, source, plan->resolution->sources.list,
                        source->input && family_of_input(source->input) == family, source->input);
  if (searched_family(plan, name))
    FOR_EACH (library, catalog_libraries(plan_catalog(plan), family))
      vec_push(&files, input_open(library->path));
  return files;
}

// A name that CUDA 12 brought and CUDA 13 took away again is too new only for CUDA 11.
static const void *find_older(const Plan *plan, Name name) {
  const char *text = name_text(name);
  if (!family_of_symbol(text) || text_starts(text, REGISTER_PREFIX))
    return NULL;
  const Library *newer = find_newer(plan, name, false);
  Release added = release_that_added(text);
  Input *library = FIND(each, libraries_at_hand(plan, name),
                        newer ? library_is_form_of(newer, each->path) : added != 0);
  if (!library || symbols_define(input_load(library)->symbols, name))
    return NULL;
  unsigned major = runtime_of(library);
  return !removal_of_symbol(text) || (major && major < release_major(added)) ? library : NULL;
}

static const char *advise(const Plan *plan, const Input *older, const Library *newer,
                          const char *release) {
  const char *folder = path_folder(older->path);
  const Toolkit *toolkit = plan_toolkit(plan);
  bool is_toolkits = toolkit && (paths_contain(toolkit->library_folders, folder) ||
                                 paths_contain(toolkit->stub_folders, folder));
  const Source *source = FIND(each, plan->resolution->sources.list, each->input == older);
  bool is_lines_choice = source && !source->item->added;
  if (!newer)
    return format("install %s, and %s", release,
                  is_lines_choice ? format("take its library in place of %s", older->path)
                                  : "name it with --cudald-toolkit=DIR");
  const Toolkit *owner = toolkit_at(path_folder(newer->path));
  if (is_toolkits && !is_lines_choice && owner)
    return format("link with %s", text_quote(format("--cudald-toolkit=%s", owner->root)));
  if (source && text_starts(source->name, "-l") &&
      text_equal(path_name(newer->path), path_name(older->path)))
    return format("put %s first on the link line",
                  text_quote(format("-L%s", path_folder(newer->path))));
  return format("link with %s in place of %s", text_quote(newer->path),
                source ? source->name : older->path);
}

void diagnose_older_library(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  FOR_EACH (finding, findings_by_cause(evidence, report, find_older)) {
    const Input *older = finding->cause;
    const Library *newer = find_newer(plan, finding->first, older->kind == INPUT_ARCHIVE);
    Release added = 0;
    FOR_EACH (symbol, finding->symbols)
      added = release_that_added(symbol) > added ? release_that_added(symbol) : added;
    const char *release = format("CUDA %s or later", release_name(added));
    const char *what = format("%s not in %s, which is older than the code",
                              finding_word(finding, "is", "are"), older->path);
    Message *message = finding_report(evidence, report, finding, what);
    message->kind = message->kind ? WARN_OLD_LIBRARY : WARN_NONE;
    message_line(message, "%s has %s", newer ? newer->path : release,
                 finding_word(finding, "it", "them"));
    if (family_comes_with_driver(family_of_input(older)))
      message_line(message, "the GPU driver must be as new as that where the program runs");
    message_line(message, "fix: %s", advise(plan, older, newer, release));
  }
}
