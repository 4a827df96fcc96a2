// A shared library is loaded into a program that may bring libraries of its own, and have found
// them in its own way. So it is held only to those that its link or its run paths have chosen.
#include "load/obstacles.h"

#include "base/file.h"
#include "format/gpu/cuda_elf.h"
#include "load/binding.h"
#include "toolkit/added.h"
#include "toolkit/installed.h"
#include "toolkit/removed.h"

typedef struct {
  const Load *load;
  ObstacleScope scope;
  bool is_program;
  Obstacles found;
} Check;

static Message *add_obstacle(Check *check, const Loaded *library, const Loaded *user,
                             Message *message) {
  vec_push(&check->found, (Obstacle){message, library, user});
  return message;
}

static const char *title_of(const Check *check, const Loaded *loaded) {
  return !loaded->needer ? check->load->path : loaded->file ? loaded->file->path : loaded->name;
}

static bool is_certain(const Check *check, const Loaded *library) {
  return check->is_program || (library->route && library->route <= ROUTE_RUNPATH);
}

static bool is_driver(const Loaded *library) {
  return family_comes_with_driver(library->family);
}

static const char *folder_of(const Input *file) {
  return path_absolute(path_folder(file->path));
}

static const char *run_path_option(const Input *file) {
  return text_quote(format("-Wl,-rpath,%s", folder_of(file)));
}

// The files that might serve for the library: the link's own, then those of each toolkit.
static Inputs other_copies(const Check *check, const Loaded *library) {
  const Family *family = library->family;
  Inputs files = {0};
  if (library->file && !library->route)
    vec_push(&files, library->file);
  vec_append(&files, check->load->spares);
  if (family)
    FOR_EACH (each, libraries_everywhere(check->scope.toolkit, family))
      if (!each->is_static)
        vec_push(&files, input_open(each->path));
  const char *name = library_name_of_file(library->name);
  return FILTER(file, files,
                name &&
                    text_starts(input_soname(input_load_dynamic(file)), format("lib%s.", name)) &&
                    !library_is_stub(file));
}

static Input *find_copy(const Check *check, const Loaded *library, Strings names) {
  return FIND(file, other_copies(check, library),
              text_equal(input_soname(file), library->name) &&
                  !(library->route && path_same(file->path, library->file->path)) &&
                  ALL(name, names, symbols_define(input_load(file)->symbols, name_of(name))));
}

// A run path serves only the file that has it, and NVIDIA's cannot be linked again.
static const char *advise_folder(const Check *check, const Loaded *library, const Input *copy) {
  const char *variable = format("put %s into LD_LIBRARY_PATH", folder_of(copy));
  if (library->needer->family)
    return variable;
  return format("link %s with %s, or %s", title_of(check, library->needer), run_path_option(copy),
                variable);
}

static void report_missing(Check *check, const Loaded *library) {
  const Family *family = library->family;
  const char *needer = title_of(check, library->needer);
  Message *message = add_obstacle(check, library, NULL,
                                  warning_add(NULL, WARN_MISSING_LIBRARY,
                                              "%s will not start: the loader will not find %s",
                                              check->load->path, library->name));
  const Input *copy = find_copy(check, library, (Strings){0});
  const Input *other = FIND(each, other_copies(check, library), true);
  if (copy) {
    message_line(message, "%s needs it, and the loader does not search %s", needer,
                 folder_of(copy));
    message_line(message, "fix: %s", advise_folder(check, library, copy));
  } else if (other && !text_equal(input_soname(other), library->name)) {
    message_line(message, "%s needs that version, and %s has %s", needer, folder_of(other),
                 input_soname(other));
    message_line(message, "fix: rebuild %s with this toolkit, or install the %s that has %s",
                 needer, family ? family->title : "release", library->name);
  } else {
    message_line(message, "%s needs it", needer);
    message_line(message, "fix: install %s, and put its folder into LD_LIBRARY_PATH",
                 family ? family->title : "it");
  }
}

static bool lies_beside_opener(const Loaded *part) {
  return file_is_regular(path_join(part->needer->origin, part->name));
}

static void report_parts(Check *check, const Loaded *opener, bool are_beside) {
  Strings parts = MAP_IF(Strings, each, check->load->files,
                         each->needer == opener && each->is_opened && !each->route &&
                             !is_driver(each) && lies_beside_opener(each) == are_beside,
                         each->name);
  if (!parts.count || (are_beside && !check->is_program))
    return;
  Message *message = add_obstacle(check, opener, NULL,
                                  warning_add(NULL, WARN_MISSING_PARTS, "%s will not find %s",
                                              opener->name, strings_summary(parts)));
  message_line(message, "%s opens %s while it runs, and fails without %s", opener->file->path,
               parts.count > 1 ? "them" : "it", parts.count > 1 ? "them" : "it");
  const char *folder = folder_of(opener->file);
  if (are_beside)
    message_line(message,
                 "fix: link with %s -Wl,--disable-new-dtags, or put %s into LD_LIBRARY_PATH",
                 run_path_option(opener->file), folder);
  else
    message_line(message, "fix: install all of %s in %s",
                 family_of_file(input_soname(opener->file))->title, folder);
}

static const char *advise_leaving(const Loaded *library) {
  const char *folder = path_folder(library->file->path);
  if (library->route == ROUTE_ENVIRONMENT)
    return format("take %s out of LD_LIBRARY_PATH", folder);
  if (library->route == ROUTE_CACHE || library->route == ROUTE_DEFAULT)
    return format("remove %s, and run ldconfig", library->file->path);
  return format("take %s out of the run path", folder);
}

// A link has already said so if its own run path has a stubs folder.
static void report_stub(Check *check, const Loaded *library) {
  if (check->scope.is_link && folder_is_stubs(library->origin) &&
      paths_contain(check->load->root->dynamic.run_paths, library->origin))
    return;
  Message *message = add_obstacle(check, library, NULL,
                                  warning_add(NULL, WARN_STUB_LIBRARY, "%s will load a stub for %s",
                                              check->load->path, library->name));
  message_line(message, "%s is for linking only, and fails every call", library->file->path);
  message_line(message, "the loader finds it through %s", route_describe(library->route));
  message_line(message, "fix: %s", advise_leaving(library));
}

static const char *advise_newer(const Check *check, const Loaded *library, const Input *copy,
                                const Loaded *user) {
  const Family *family = library->family;
  if (is_driver(library))
    return "update the GPU driver";
  if (!copy && family && user->family)
    return format("take %s and %s from one release of the toolkit", user->name, library->name);
  if (!copy)
    return format("install a newer %s, or rebuild %s with this one", library->name,
                  title_of(check, user));
  if (library->route == ROUTE_ENVIRONMENT)
    return format("%s, or put %s before it", advise_leaving(library), folder_of(copy));
  if (library->route == ROUTE_PRELOADED)
    return format("link with %s in its place", copy->path);
  return format("put %s first in %s", folder_of(copy),
                library->route == ROUTE_RPATH ? "the run path" : "LD_LIBRARY_PATH");
}

static void report_old(Check *check, const Want *first, Strings lacked, bool are_versions) {
  const Loaded *library = first->library;
  const char *user = title_of(check, first->user);
  const Removal *removal = removal_of_symbol(first->name);
  Release added = release_that_added(first->name);
  Message *message = add_obstacle(
      check, library, first->user,
      warning_add(NULL, WARN_OLD_LIBRARY, "%s is %s than the one that %s was built with",
                  library->file->path, removal && !added ? "newer" : "older", user));
  message_line(
      message, "it lacks %s%s%s", are_versions ? "the version " : "", strings_summary(lacked),
      added && lacked.count == 1 ? format(", which CUDA %s has", release_name(added)) : "");
  if (library->route > ROUTE_PATH)
    message_line(message, "the loader finds it through %s", route_describe(library->route));
  const Input *copy = find_copy(check, library, are_versions ? (Strings){0} : lacked);
  message_line(message, "fix: %s",
               removal && !added && !copy ? removal->advice
                                          : advise_newer(check, library, copy, first->user));
}

static void report_unmet(Check *check, const Want *first, Strings names) {
  const char *user = title_of(check, first->user);
  if (text_starts(first->name, REGISTER_PREFIX)) {
    Message *message =
        add_obstacle(check, NULL, first->user,
                     warning_add(NULL, WARN_UNLINKED_LIBRARY, "%s was never device-linked", user));
    message_line(message, "it holds %s compiled with -dc, which nothing registers",
                 text_count(names.count, "module"));
    message_line(
        message, "fix: link it again with cudald%s",
        first->user->file->dynamic.is_program ? "" : " -shared, or link the program with cudald");
    return;
  }
  Message *message =
      add_obstacle(check, NULL, first->user,
                   warning_add(NULL, WARN_UNDEFINED_NAME, "nothing that %s loads has %s",
                               check->load->path, strings_summary(names)));
  message_line(message, "%s was linked without %s", user, family_of_symbol(first->name)->title);
  message_line(message, "fix: link it again with cudald, which adds that");
}

static bool is_nvidias(const Check *check, const Want *want) {
  return want->version || symbol_is_known(want->name) || release_that_added(want->name) ||
         removal_of_symbol(want->name) ||
         (want->library && find_copy(check, want->library, STRINGS(want->name)));
}

static bool name_matters(const Check *check, const Want *want) {
  if (vec_contains(check->scope.told, name_of(want->name)))
    return false;
  if (want->library)
    return is_certain(check, want->library) && is_nvidias(check, want);
  const Loaded *user = want->user;
  if (check->scope.is_link)
    return check->is_program && user->needer && user->needer->needer && is_nvidias(check, want);
  return check->is_program ? is_nvidias(check, want) : text_starts(want->name, REGISTER_PREFIX);
}

static bool version_matters(const Check *check, const Want *want) {
  const char *name = want->library->name;
  return is_certain(check, want->library) && want->library->route &&
         (!check->scope.is_link || want->library->family || text_starts(name, "libstdc++."));
}

static bool have_one_cause(const Want *a, const Want *b) {
  return a->user == b->user && a->library == b->library &&
         text_starts(a->name, REGISTER_PREFIX) == text_starts(b->name, REGISTER_PREFIX);
}

static void report_wants(Check *check, Wants wants, bool are_versions) {
  while (wants.count) {
    const Want *first = wants.at;
    Strings names = MAP_IF(Strings, each, wants, have_one_cause(each, first), each->name);
    if (first->library)
      report_old(check, first, names, are_versions);
    else
      report_unmet(check, first, names);
    wants = MAP_IF(Wants, each, wants, !have_one_cause(each, first), *each);
  }
}

static void check_library(Check *check, const Loaded *library) {
  bool is_cuda = library->family;
  if (!library->route && !library->is_opened && check->is_program && !is_driver(library) &&
      (is_cuda || !check->scope.is_link))
    report_missing(check, library);
  if (!library->file || !is_cuda)
    return;
  if (library->route > ROUTE_PRELOADED && is_certain(check, library) &&
      library_is_stub(library->file))
    report_stub(check, library);
  if (library->route) {
    report_parts(check, library, false);
    report_parts(check, library, true);
  }
}

Obstacles load_obstacles(const Load *load, ObstacleScope scope) {
  Check check = {load, scope, .is_program = load->root->dynamic.is_program};
  FOR_EACH (library, load->files)
    if (library->needer)
      check_library(&check, library);
  Unmet unmet = binding_check(load);
  Wants versions = MAP_IF(Wants, each, unmet.versions, version_matters(&check, each), *each);
  report_wants(&check, versions, true);
  Wants names = MAP_IF(Wants, want, unmet.names,
                       name_matters(&check, want) &&
                           !ANY(version, versions, version->library == want->library),
                       *want);
  report_wants(&check, names, false);
  return check.found;
}
