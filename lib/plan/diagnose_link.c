// Why the host link failed, where the cause is CUDA's. Only names that the real linker complains of
// are explained: it may have dropped the code that needs the others.
#include "base/file.h"
#include "plan/diagnose.h"
#include "plan/finding.h"
#include "plan/steps.h"
#include "toolkit/removed.h"

typedef struct {
  Plan *plan;
  Messages messages;
  NameMap explained;
  Findings removed, lacking, only_shared, misspelt, unexported;
  Strings suggestions;
} Inquiry;

static bool mentions(const char *log, Name name) {
  return strstr(log, name_text(name)) || strstr(log, text_demangle(name_text(name)));
}

static void find(Inquiry *inquiry, Findings *findings, const void *cause, Name name) {
  findings_add(findings, cause, name,
               resolution_binding(inquiry->plan->resolution, name).referrer->name);
  name_map_set(&inquiry->explained, name, inquiry);
}

static void examine_nvidia_name(Inquiry *inquiry, Name name) {
  Plan *plan = inquiry->plan;
  const char *text = name_text(name);
  const Family *family = family_of_symbol(text);
  const Removal *removal = removal_of_symbol(text);
  Catalog *catalog =
      (family || removal) && plan->settings->add_libraries ? plan_find_catalog(plan) : NULL;
  if (!catalog || text_starts(text, REGISTER_PREFIX))
    return;
  const char *nearest;
  if (removal && toolkit_release(catalog->toolkit) >= removal->release) {
    find(inquiry, &inquiry->removed, removal, name);
  } else if (!family || catalog_exporter(catalog, family, name, true)) {
    return;
  } else if (!catalog_libraries(catalog, family).count) {
    if (symbol_is_known(text))
      find(inquiry, &inquiry->lacking, family, name);
  } else if (catalog_exporter(catalog, family, name, false)) {
    if (plan_is_static(plan))
      find(inquiry, &inquiry->only_shared, family, name);
  } else if ((nearest = catalog_nearest(catalog, family, text))) {
    find(inquiry, &inquiry->misspelt, NULL, name);
    vec_push(&inquiry->suggestions, nearest);
  }
}

// An input that registers a kernel of this name, but has no symbol for it that others can see.
static void examine_kernel(Inquiry *inquiry, Name name) {
  const Resolution *resolution = inquiry->plan->resolution;
  Inputs holders = {0};
  FOR_EACH (source, resolution->sources.list)
    if (source->input && source->input->kind == INPUT_SHARED)
      vec_push(&holders, source->input);
  FOR_EACH (object, resolution->objects)
    if (object->cuda && text_starts(name_text(name), "_Z"))
      vec_push(&holders, object);
  FOR_EACH (holder, holders) {
    if (holder->cuda && !family_of_input(holder) && !symbols_find(holder->symbols, name) &&
        cuda_has_entity(holder, name)) {
      find(inquiry, &inquiry->unexported, holder, name);
      break;
    }
  }
  free(holders.at);
}

static Message *report(Inquiry *inquiry, const Finding *finding, const char *predicate) {
  Message *message =
      message_add(&inquiry->messages, ERROR, "%s %s", strings_summary(finding->symbols), predicate);
  message_line(message, "%s", finding_users(finding, "call"));
  return message;
}

static void report_libraries(Inquiry *inquiry) {
  Catalog *catalog = inquiry->plan->catalog;
  FOR_EACH (finding, inquiry->removed) {
    const Removal *removal = finding->cause;
    Message *message = report(inquiry, finding,
                              format("%s removed in CUDA %s", finding_word(finding, "was", "were"),
                                     release_name(removal->release)));
    message_line(message, "fix: %s", removal->advice);
  }
  FOR_EACH (finding, inquiry->lacking) {
    const Family *family = finding->cause;
    Message *message = report(inquiry, finding,
                              format("%s %s, which is not installed",
                                     finding_word(finding, "needs", "need"), family->title));
    message_line(message, "the toolkit is %s", toolkit_title(catalog->toolkit));
    message_line(message, "fix: %s", family_install_advice(family, plan_is_static(inquiry->plan)));
  }
  FOR_EACH (finding, inquiry->only_shared) {
    const Family *family = finding->cause;
    Message *message = report(inquiry, finding, "cannot be linked statically");
    message_line(message, "the toolkit has %s only as a shared library", family->title);
    message_line(message, "fix: link without -static%s",
                 family->kind == FAMILY_DRIVER
                     ? ""
                     : format(", or %s", family_install_advice(family, true)));
  }
  FOR_EACH (finding, inquiry->misspelt) {
    Message *message = report(inquiry, finding,
                              format("%s not in CUDA %s", finding_word(finding, "is", "are"),
                                     release_name(toolkit_release(catalog->toolkit))));
    message_line(message, "fix: did you mean %s?", strings_summary(inquiry->suggestions));
  }
}

static void report_kernels(Inquiry *inquiry) {
  FOR_EACH (finding, inquiry->unexported) {
    const Input *holder = finding->cause;
    bool is_shared = holder->kind == INPUT_SHARED;
    Message *message = report(inquiry, finding,
                              format("%s %s %s", finding_word(finding, "is", "are"),
                                     is_shared ? "hidden in" : "local to", holder->name));
    message_line(message, is_shared ? "from CUDA 13, a shared library does not export its kernels"
                                    : "from CUDA 13, the stub of a kernel template is file-local");
    message_line(message, "fix: compile %s with %s", is_shared ? "the library" : "both",
                 is_shared ? "--device-entity-has-hidden-visibility=false"
                           : "-static-global-template-stub=false, or with -rdc=true");
  }
}

static void report_mismatches(Inquiry *inquiry, const NameMap *blamed) {
  FOR_EACH (mismatch, find_mismatches(inquiry->plan)) {
    if (!mismatch->obstacle || !name_map_get(blamed, mismatch->missing))
      continue;
    name_map_set(&inquiry->explained, mismatch->missing, inquiry);
    const char *missing = text_demangle(name_text(mismatch->missing));
    Message *message =
        message_add(&inquiry->messages, ERROR,
                    "the C and C++ names of %s differ, and cannot be bridged", missing);
    message_line(message, "%s calls %s, and %s defines %s", mismatch->referrer->name, missing,
                 mismatch->definer->name, text_demangle(name_text(mismatch->target)));
    message_line(message, "%s", mismatch->obstacle);
    message_line(message, "fix: %s", mismatch->fix);
  }
}

// Past this many, the rest go unexplained: each is a search of every CUDA input.
enum { MOST_EXAMINED = 200 };

static bool explain_names(Inquiry *inquiry, const char *log) {
  Plan *plan = inquiry->plan;
  NameMap blamed = {0};
  Names names = {0};
  FOR_EACH (name, plan->resolution->undefined) {
    if (names.count == MOST_EXAMINED || !plan_lacks(plan, name) || !mentions(log, name))
      continue;
    name_map_set(&blamed, name, inquiry);
    vec_push(&names, name);
    examine_nvidia_name(inquiry, name);
    if (!name_map_get(&inquiry->explained, name))
      examine_kernel(inquiry, name);
  }
  report_libraries(inquiry);
  report_kernels(inquiry);
  report_mismatches(inquiry, &blamed);

  bool all_explained = names.count < MOST_EXAMINED, lacks_runtime_name = false;
  FOR_EACH (name, names) {
    bool is_explained = name_map_get(&inquiry->explained, name);
    all_explained &= is_explained;
    lacks_runtime_name |= !is_explained && family_of_symbol(name_text(name));
  }
  Message *newer = lacks_runtime_name && plan->catalog
                       ? diagnose_newer_objects(plan, toolkit_release(plan->catalog->toolkit))
                       : NULL;
  if (newer)
    vec_push(&inquiry->messages, newer);
  return all_explained;
}

static bool is_from_cuda_compiler(const Input *object) {
  return object->cuda || symbols_find(object->symbols, name_of("__cudaRegisterFatBinary"));
}

static bool names_file(const char *log, const Input *object) {
  return object->path &&
         strstr(log, path_name(object->archive ? object->member_name : object->path));
}

static void explain_objects(Inquiry *inquiry, const char *log) {
  Strings not_pic = {0}, under_lto = {0};
  bool wants_pic = strcasestr(log, "-fPIC") || strstr(log, "-fPIE");
  bool clashes = strstr(log, "fatbinData") != NULL;
  FOR_EACH (object, inquiry->plan->resolution->objects) {
    if (wants_pic && object->cuda && names_file(log, object))
      vec_push(&not_pic, object->name);
    if (clashes && object->is_lto && is_from_cuda_compiler(object))
      vec_push(&under_lto, object->name);
  }
  if (not_pic.count) {
    Message *message =
        message_add(&inquiry->messages, ERROR, "the host code in %s is not position-independent",
                    strings_summary(not_pic));
    message_line(message, "a shared library needs that, and nvcc does not make it by default");
    message_line(message, "fix: compile with nvcc -Xcompiler -fPIC");
  }
  if (under_lto.count) {
    Message *message =
        message_add(&inquiry->messages, ERROR, "host LTO makes fatbinData clash in %s",
                    strings_summary(under_lto));
    message_line(message, "each CUDA object defines that label, and LTO puts them in one file");
    message_line(message, "fix: compile the .cu files with -Xcompiler -fno-lto");
  }
}

Diagnosis diagnose_failure(Plan *plan, const char *log) {
  Inquiry inquiry = {.plan = plan};
  bool is_complete = false;
  // A library that was not found may be where the names are.
  if (!plan->resolution->sources.has_missing && strcasestr(log, "undefined"))
    is_complete = explain_names(&inquiry, log) && inquiry.messages.count;
  is_complete &= !strstr(log, "multiple definition") && !strstr(log, "duplicate symbol") &&
                 !strstr(log, "relocation");
  explain_objects(&inquiry, log);
  return (Diagnosis){inquiry.messages, is_complete};
}

// A name that only looks like one of NVIDIA's is no misspelling here: the program that loads the
// output may define it.
Messages diagnose_open_names(Plan *plan, Names open) {
  Inquiry inquiry = {.plan = plan};
  FOR_EACH (name, open)
    if (plan_lacks(plan, name) &&
        (removal_of_symbol(name_text(name)) || plan_family_of(plan, name)))
      examine_nvidia_name(&inquiry, name);
  inquiry.misspelt.count = 0;
  report_libraries(&inquiry);
  FOR_EACH (message, inquiry.messages)
    message->severity = WARNING;
  plan_apply_strict(plan, inquiry.messages);
  return inquiry.messages;
}
