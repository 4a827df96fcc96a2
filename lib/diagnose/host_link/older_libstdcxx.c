// The link has the libstdc++ of an older GCC than the one that compiled the objects. nvcc often has
// a host compiler of its own, and a conda environment has a libstdc++ of its own.
#include "base/file.h"
#include "diagnose/finding.h"
#include "load/system.h"

// The names that GCC puts into nearly every object, by the first release that does.
typedef struct {
  unsigned gcc;
  const char *symbols;
} Addition;

static const Addition additions[] = {
    {11, "_ZSt28__throw_bad_array_new_lengthv _ZNSt15__exception_ptr13exception_ptr*_M_releaseEv "
         "_ZNSt15__exception_ptr13exception_ptr9_M_addrefEv"},
    {12, "_ZSt21__glibcxx_assert_fail*"},
    {13, "_ZSt21ios_base_library_initv _ZNSt7__cxx1112basic_string*15_M_replace_cold*"},
    {14, "__cxa_call_terminate"},
};

// The last GCC that a shared libstdc++ serves, told from its versions. 0 if that is unknown.
static unsigned gcc_of_library(const Input *library) {
  static const unsigned last_versions[] = {[5] = 21,  [6] = 22,  [7] = 24,  [8] = 25,  [9] = 27,
                                           [10] = 28, [11] = 29, [12] = 30, [13] = 32, [14] = 33};
  unsigned long newest = 0;
  FOR_EACH (symbol, library->symbols) {
    const char *digits = text_after(name_text(symbol->name), "GLIBCXX_3.4.");
    newest = digits && strtoul(digits, NULL, 10) > newest ? strtoul(digits, NULL, 10) : newest;
  }
  const unsigned *row = newest ? FIND_ROW(last, last_versions, *last >= newest) : NULL;
  return row ? (unsigned)(row - last_versions) : 0;
}

// The note ends with the version, or has it after the vendor: "GCC: (GNU) 13.2.1 20231205".
static unsigned gcc_of_object(const Input *object) {
  const char *note = input_compiler(object), *end = strchr(note, ')');
  return text_starts(note, "GCC: ") && end ? (unsigned)strtoul(end + 1, NULL, 10) : 0;
}

static unsigned gcc_needed(const Plan *plan, const Input *library, Name name) {
  const Addition *addition = FIND_ROW(row, additions, text_matches(name_text(name), row->symbols));
  unsigned served = gcc_of_library(library);
  unsigned own = gcc_of_object(resolution_binding(plan->resolution, name).referrer);
  return served && own > served ? own : addition ? addition->gcc : 0;
}

static const char *find_newer(const Plan *plan, Name name) {
  Strings folders = strings_from(plan->resolution->sources.folders, 0);
  if (text_from_environment("CONDA_PREFIX"))
    vec_push(&folders, path_join(getenv("CONDA_PREFIX"), "lib"));
  vec_append(&folders, path_list("LD_LIBRARY_PATH"));
  vec_append(&folders, system_install_folders());
  FOR_EACH (folder, folders) {
    Input *copy = input_open(path_join(folder, "libstdc++.so.6"));
    if (copy && symbols_define(input_load(copy)->symbols, name))
      return copy->path;
  }
  return NULL;
}

// A shared output may get a newer one from the program that loads it.
static const void *find_older(const Plan *plan, Name name) {
  const Source *source = FIND(each, plan->resolution->sources.list,
                              each->input && each->input->path &&
                                  text_starts(path_name(each->input->path), "libstdc++."));
  if (!source || !plan_involves_cuda(plan) ||
      !text_matches(name_text(name), "_ZSt* _ZNSt* _ZNKSt* _ZT[VIST]*St[0-9]* __cxa_*"))
    return NULL;
  if (find_newer(plan, name))
    return plan_must_be_complete(plan) ? source->input : NULL;
  return gcc_needed(plan, source->input, name) ? source->input : NULL;
}

void diagnose_older_libstdcxx(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  FOR_EACH (finding, findings_by_cause(evidence, report, find_older)) {
    const Input *older = finding->cause;
    const char *what = format("%s not in %s, which is older than the code",
                              finding_word(finding, "is", "are"), older->path);
    Message *message = finding_report(evidence, report, finding, what);
    message->kind = message->kind ? WARN_OLD_LIBRARY : WARN_NONE;
    const char *newer = find_newer(plan, finding->first);
    unsigned gcc = gcc_needed(plan, older, finding->first);
    if (newer)
      message_line(message, "fix: add %s to the link line, or link with the g++ that compiled it",
                   text_quote(newer));
    else
      message_line(
          message,
          "fix: link with g++ %u or later, or compile with the g++ that links (nvcc -ccbin)", gcc);
  }
}
