// A shared library is loaded into a program that may bring libraries of its own, and have found
// them in its own way. So it is held only to those that its link or its run paths have chosen.
#include "load/obstacles.h"

#include "base/file.h"
#include "load/unmet.h"
#include "toolkit/installed.h"

static const char *run_path_option(const Input *file) {
  return text_quote(format("-Wl,-rpath,%s", library_folder(file)));
}

// A run path serves only the file that has it, and NVIDIA's cannot be linked again.
static const char *advise_folder(const Review *review, const Loaded *library, const Input *copy) {
  const char *variable = format("put %s into LD_LIBRARY_PATH", library_folder(copy));
  if (library->needer->family)
    return variable;
  return format("link %s with %s, or %s", review_title(review, library->needer),
                run_path_option(copy), variable);
}

static void report_impostor(Review *review, const Loaded *library) {
  Message *message = review_add(review, library, NULL,
                                warning_add(NULL, WARN_MISSING_LIBRARY,
                                            "%s will not load: %s is no shared library",
                                            review->load->path, library->impostor));
  message_line(message, "the loader takes it for %s, and looks no further", library->name);
  message_line(message, "fix: remove it, or put the library in its place");
}

static void report_missing(Review *review, const Loaded *library) {
  const Family *family = library->family;
  const char *needer = review_title(review, library->needer);
  Message *message = review_add(review, library, NULL,
                                warning_add(NULL, WARN_MISSING_LIBRARY,
                                            "%s will not start: the loader will not find %s",
                                            review->load->path, library->name));
  const Input *copy = review_find_copy(review, library, (Strings){0});
  const Input *other = FIND(each, review_copies(review, library), true);
  if (review->load->is_secure) {
    message_line(message,
                 "%s needs it, and the program gains rights as it starts, so the loader "
                 "ignores LD_LIBRARY_PATH and its $ORIGIN",
                 needer);
    message_line(message, "fix: link it with a run path that is absolute");
  } else if (copy) {
    message_line(message, "%s needs it, and the loader does not search %s", needer,
                 library_folder(copy));
    message_line(message, "fix: %s", advise_folder(review, library, copy));
  } else if (other && !text_equal(input_soname(other), library->name)) {
    message_line(message, "%s needs that version, and %s has %s", needer, library_folder(other),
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

static void report_parts(Review *review, const Loaded *opener, bool are_beside) {
  Strings parts =
      MAP_IF(Strings, each, review->load->files,
             each->needer == opener && each->is_opened && !each->route &&
                 !family_comes_with_driver(each->family) && lies_beside_opener(each) == are_beside,
             each->name);
  if (!parts.count || (are_beside && !review->is_program))
    return;
  Message *message = review_add(review, opener, NULL,
                                warning_add(NULL, WARN_MISSING_PARTS, "%s will not find %s",
                                            opener->name, strings_summary(parts)));
  message_line(message, "%s opens %s while it runs, and fails without %s", opener->file->path,
               parts.count > 1 ? "them" : "it", parts.count > 1 ? "them" : "it");
  const char *folder = library_folder(opener->file);
  if (are_beside)
    message_line(message,
                 "fix: link with %s -Wl,--disable-new-dtags, or put %s into LD_LIBRARY_PATH",
                 run_path_option(opener->file), folder);
  else
    message_line(message, "fix: install all of %s in %s",
                 family_of_loaded(input_soname(opener->file))->title, folder);
}

// A link has already said so if its own run path has a stubs folder.
static void report_stub(Review *review, const Loaded *library) {
  if (review->scope.is_link && folder_is_stubs(library->origin) &&
      paths_contain(review->load->root->dynamic.run_paths, library->origin))
    return;
  Message *message = review_add(review, library, NULL,
                                warning_add(NULL, WARN_STUB_LIBRARY, "%s will load a stub for %s",
                                            review->load->path, library->name));
  message_line(message, "%s is for linking only, and fails every call", library->file->path);
  message_line(message, "the loader finds it through %s", route_describe(library->route));
  message_line(message, "fix: %s", advise_leaving(library));
}

static void check_library(Review *review, const Loaded *library) {
  bool is_cuda = library->family;
  bool is_lacked = !library->route && !library->is_opened && (is_cuda || !review->scope.is_link);
  if (is_lacked && library->impostor && (review->is_program || !review->scope.is_link))
    report_impostor(review, library);
  else if (is_lacked && review->is_program && !family_comes_with_driver(library->family))
    report_missing(review, library);
  if (!library->file || !is_cuda)
    return;
  if (library->route > ROUTE_PRELOADED && review_is_certain(review, library) &&
      library_is_stub(library->file))
    report_stub(review, library);
  if (library->route) {
    report_parts(review, library, false);
    report_parts(review, library, true);
  }
}

Obstacles load_obstacles(const Load *load, ObstacleScope scope) {
  Review review = {load, scope, .is_program = load->root->dynamic.is_program && !load->confined_to};
  FOR_EACH (library, load->files)
    if (library->needer)
      check_library(&review, library);
  review_bindings(&review);
  return review.found;
}
