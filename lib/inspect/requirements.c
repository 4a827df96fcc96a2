#include "inspect/requirements.h"

#include "base/file.h"
#include "inspect/provision.h"
#include "inspect/reach.h"
#include "inspect/remarks.h"

typedef struct {
  const WheelLayout *layout;
  const Destination *destination;
  Remarks *remarks;
  Origins origins;
  // Of the libraries that no requirement brings.
  Strings lacked, lackers, excluded;
  VEC(Demand) demands;
  Strings frameworks;
  bool has_optional;
} Audit;

static void add_origin(Audit *audit, const char *name, const char *source) {
  if (!ANY(each, audit->origins, text_equal(each->name, name) && text_equal(each->source, source)))
    vec_push(&audit->origins, (Origin){name, source});
}

static Message *add_fault(Audit *audit, Message *message) {
  return remarks_add(audit->remarks, audit->destination, STOP_IF_STRICT, message);
}

// The folders that do not exist until pip makes them are resolved by their spelling.
static const char *resolve(const char *path) {
  Strings steps = {0};
  FOR_EACH (step, text_split(path, "/"))
    if (text_equal(step, ".."))
      steps.count -= steps.count > 0;
    else if (!text_equal(step, "."))
      vec_push(&steps, text_matches(step, "python3.*") ? "python3" : step);
  return path_join("/", strings_join(steps, "/"));
}

static bool is_searched(const Audit *audit, const Dependency *library, const char *folder) {
  const char *place = path_join(audit->layout->site, folder);
  return ANY(each, library->searched, text_equal(resolve(each), place));
}

static const char *run_path_to(const Audit *audit, const char *file, const char *folder) {
  const char *inner = text_after(resolve(file), path_join(audit->layout->site, ""));
  Strings steps = STRINGS("$ORIGIN");
  for (size_t depth = text_split(inner, "/").count; depth > 1; depth--)
    vec_push(&steps, "..");
  vec_append(&steps, STRINGS(inner ? folder : path_join("../lib/python3.X/site-packages", folder)));
  return text_quote(format("-Wl,-rpath,%s", strings_join(steps, "/")));
}

// The wheel is the framework itself.
static bool is_loaded_by_own_framework(const Audit *audit, const char *soname) {
  FOR_EACH (path, audit->layout->paths) {
    const Framework *framework = framework_of_library(path_name(path));
    if (framework && framework_brings(framework, soname))
      return true;
  }
  return false;
}

static void check_run_path(Audit *audit, const Inspection *file, const Dependency *library,
                           Provision provision) {
  const char *source = provision.requirement->text;
  bool is_reached = ANY(folder, provision.folders, is_searched(audit, library, folder));
  if (!is_reached && is_loaded_by_own_framework(audit, library->name))
    return;
  if (!is_reached) {
    add_origin(audit, library->name, format("from %s, but no run path leads there", source));
    Message *message = add_fault(
        audit, warning_add(NULL, WARN_MISSING_REQUIREMENT, "no run path of %s leads to %s",
                           resolve(library->needer), provision.folders.at[0]));
    message_line(message,
                 "pip puts %s there, and the loader finds it only if it has been loaded first",
                 library->name);
    message_line(message, "fix: link it with %s",
                 run_path_to(audit, library->needer, provision.folders.at[0]));
    return;
  }
  add_origin(audit, library->name, format("from %s, through a run path", source));
  // Of pip's releases of NVRTC, 13.0 has no run path of its own.
  if (text_equal(library->name, "libnvrtc.so.13") &&
      provision.requirement->lowest < RELEASE(13, 1) && !library->inherits_search &&
      !ANY(each, file->dependencies, text_starts(each->name, "libnvrtc-builtins."))) {
    Message *message =
        add_fault(audit, warning_add(NULL, WARN_MISSING_PARTS,
                                     "NVRTC 13.0 will not find libnvrtc-builtins for %s",
                                     resolve(library->needer)));
    message_line(message, "it opens that as it compiles, and a DT_RUNPATH does not serve for it");
    message_line(message, "fix: link with -Wl,--disable-new-dtags, or require NVRTC 13.1 or later");
  }
}

static void add_lack(Audit *audit, const Dependency *library, const char *source) {
  strings_add_once(&audit->lacked, library->name);
  strings_add_once(&audit->lackers, resolve(library->needer));
  if (library->family)
    add_origin(audit, library->name, source);
}

static void add_demand(Audit *audit, Demand demand) {
  Demand *known =
      FIND(each, audit->demands, each->package == demand.package && each->major == demand.major);
  if (!known)
    vec_push(&audit->demands, demand);
  else if (demand.is_exact || (!known->is_exact && demand.release > known->release))
    *known = demand;
}

static void check_nvidias(Audit *audit, const Inspection *file, const Dependency *library) {
  NewestCall call = newest_call(input_open(library->needer), library->family, "");
  Demand demand = demand_make(library->name, release_major(file->reach.driver), call.release);
  Provision provision = provision_find(audit->layout->requirements, demand);
  if (provision.requirement && !provision.requirement->is_optional && !provision.is_too_old) {
    check_run_path(audit, file, library, provision);
    return;
  }
  audit->has_optional |= provision.requirement && provision.requirement->is_optional;
  add_lack(audit, library,
           !provision.requirement ? "not required"
           : provision.requirement->is_optional
               ? "required only by an extra"
               : format("%s allows a version %s", provision.requirement->text,
                        demand.is_exact ? "that has another" : format("without %s", call.name)));
  if (demand.package)
    add_demand(audit, demand);
}

static void check_held(Audit *audit, const Dependency *library, const char *copy) {
  if (library->family)
    add_origin(audit, library->name,
               format("in %s, but no run path leads there", path_folder(copy)));
  Message *message = message_add(
      NULL, NOTE, "the loader will not find %s, unless the package loads it first", copy);
  message_line(
      message, "fix: link %s with %s", resolve(library->needer),
      run_path_to(audit, library->needer, wheel_shorten(audit->layout, path_folder(copy))));
  remarks_add(audit->remarks, audit->destination, ONLY_NOTE, message);
}

static const Requirement *find_framework(const Audit *audit, const char *soname) {
  return FIND(each, audit->layout->requirements,
              !each->is_optional && framework_named(each->name) &&
                  framework_brings(framework_named(each->name), soname));
}

static void check_library(Audit *audit, const Inspection *file, const Dependency *library) {
  if (library->route) {
    if (library->family)
      add_origin(audit, library->name,
                 format("in the wheel, in %s", path_folder(path_real(library->path))));
    return;
  }
  if (library->is_optional)
    add_origin(audit, library->name, "optional, and opened at the first call");
  if (family_comes_with_driver(library->family)) {
    if (!library->comes_later) {
      add_origin(audit, library->name, "comes with the driver");
      strings_add_once(&audit->excluded, library->name);
    }
    return;
  }
  if (library->comes_later)
    return;
  const char *copy = FIND(path, audit->layout->paths, text_equal(path_name(path), library->name));
  const Requirement *framework = find_framework(audit, library->name);
  if (copy) {
    check_held(audit, library, copy);
    return;
  }
  if (library->family || framework_of_library(library->name))
    strings_add_once(&audit->excluded, library->name);
  if (framework) {
    if (library->family)
      add_origin(audit, library->name, format("brought by %s", framework->text));
  } else if (library->family) {
    check_nvidias(audit, file, library);
  } else if (framework_of_library(library->name)) {
    add_lack(audit, library, NULL);
    strings_add_once(&audit->frameworks, framework_of_library(library->name)->name);
  }
}

static void report_lacks(Audit *audit) {
  Message *message =
      add_fault(audit, warning_add(NULL, WARN_MISSING_REQUIREMENT, "pip may not install %s",
                                   strings_summary(audit->lacked)));
  message_line(message, "needed by %s", strings_summary(audit->lackers));
  if (audit->has_optional)
    message_line(message,
                 "a requirement under an extra does not count, since a plain install lacks it");
  Strings lines = MAP(Strings, demand, audit->demands, demand_text(*demand));
  vec_append(&lines, audit->frameworks);
  message_line(
      message, "fix: %s",
      lines.count
          ? "add to the wheel's dependencies, and keep auditwheel from copying what pip installs"
          : "have auditwheel copy it into the wheel");
  FOR_EACH (line, lines)
    message_line(message, "  Requires-Dist: %s", line);
  if (lines.count)
    message_line(
        message, "  auditwheel repair %s",
        strings_join(MAP(Strings, name, audit->excluded, format("--exclude %s", text_quote(name))),
                     " "));
}

// A copy under another name is loaded beside the one that pip installs.
static void check_own_runtime(Audit *audit) {
  const char *copy = FIND(path, audit->layout->paths,
                          family_of_loaded(path) == family_runtime && !family_of_file(path));
  const Requirement *other =
      FIND(each, audit->layout->requirements, !each->is_optional && framework_named(each->name));
  if (copy && other)
    remarks_add(audit->remarks, audit->destination, ONLY_NOTE,
                warning_add(NULL, WARN_TWO_RUNTIMES, "%s is a second runtime beside that of %s",
                            copy, other->name));
}

Origins requirements_check(Remarks *remarks, Inspections files, const WheelLayout *layout,
                           const Destination *destination) {
  Audit audit = {layout, destination, .remarks = remarks};
  FOR_EACH (file, files)
    FOR_EACH (library, file->dependencies)
      check_library(&audit, file, library);
  if (audit.lacked.count)
    report_lacks(&audit);
  check_own_runtime(&audit);
  return audit.origins;
}
