#include "load/unmet.h"

#include "format/gpu/cuda_elf.h"
#include "load/binding.h"
#include "toolkit/api/added.h"
#include "toolkit/api/removed.h"
#include "toolkit/pip.h"

static const char *advise_newer(const Review *review, const Loaded *library, const Input *copy,
                                const Loaded *user) {
  const Family *family = library->family;
  if (family_comes_with_driver(library->family))
    return "update the GPU driver";
  if (!family && user->family && !text_starts(library->name, "libstdc++."))
    return format("take an older release of %s, or a system with a later glibc",
                  user->family->title);
  if (!copy && family && user->family)
    return format("take %s and %s from one release of the toolkit", user->name, library->name);
  if (!copy)
    return format("install a newer %s, or rebuild %s with this one", library->name,
                  review_title(review, user));
  if (library->route == ROUTE_LD_PRELOAD)
    return advise_leaving(library);
  if (library->route == ROUTE_ENVIRONMENT)
    return format("%s, or put %s before it", advise_leaving(library), library_folder(copy));
  if (library->route == ROUTE_PRELOADED)
    return format("link with %s in its place", copy->path);
  return format("put %s first in %s", library_folder(copy),
                library->route == ROUTE_RPATH ? "the run path" : "LD_LIBRARY_PATH");
}

static void report_old(Review *review, const Want *first, Strings lacked, bool are_versions) {
  const Loaded *library = first->library;
  const char *user = review_title(review, first->user);
  const Removal *removal = removal_of_symbol(first->name);
  Release added = release_that_added(first->name);
  Message *message =
      review_add(review, library, first->user,
                 warning_add(NULL, WARN_OLD_LIBRARY, "%s is %s than the one that %s was built with",
                             library->file->path, removal && !added ? "newer" : "older", user));
  message_line(message, "it lacks %s%s%s", are_versions ? "the version " : "",
               strings_summary(MAP(Strings, name, lacked, text_short_name(name))),
               added && lacked.count == 1 ? format(", which CUDA %s has", release_name(added))
                                          : "");
  if (library->route > ROUTE_PATH)
    message_line(message, "the loader finds it through %s", route_describe(library->route));
  const Input *copy = review_find_copy(review, library, are_versions ? (Strings){0} : lacked);
  message_line(message, "fix: %s",
               removal && !added && !copy ? removal->advice
                                          : advise_newer(review, library, copy, first->user));
}

static void report_unmet(Review *review, const Want *first, Strings names) {
  const char *user = review_title(review, first->user);
  if (text_starts(first->name, REGISTER_PREFIX)) {
    Message *message =
        review_add(review, NULL, first->user,
                   warning_add(NULL, WARN_UNLINKED_LIBRARY, "%s was never device-linked", user));
    message_line(message, "it holds %s compiled with -dc, which nothing registers",
                 text_count(names.count, "module"));
    message_line(
        message, "fix: link it again with cudald%s",
        first->user->file->dynamic.is_program ? "" : " -shared, or link the program with cudald");
    return;
  }
  Message *message =
      review_add(review, NULL, first->user,
                 warning_add(NULL, WARN_UNDEFINED_NAME, "nothing that %s loads has %s",
                             review->load->path, strings_summary(names)));
  message_line(message, "%s was linked without %s", user, family_of_symbol(first->name)->title);
  message_line(message, "fix: link it again with cudald, which adds that");
}

static void report_absent(Review *review, const Want *want) {
  const char *user = review_title(review, want->user);
  Message *message =
      review_add(review, NULL, want->user,
                 warning_add(NULL, WARN_MISSING_LIBRARY, "%s will not start: nothing loads %s",
                             review->load->path, want->name));
  message_line(message, "%s asks for a version of that library, and does not list it as needed",
               user);
  message_line(message, "fix: link %s again, as this comes of editing a finished file", user);
}

static void report_nowhere(Review *review, const Want *first, Strings names) {
  const char *user = review_title(review, first->user);
  Message *message = review_add(
      review, NULL, first->user,
      warning_add(NULL, WARN_UNDEFINED_NAME, "nothing that %s loads has %s", review->load->path,
                  strings_summary(MAP(Strings, name, names, text_short_name(name)))));
  message_line(message,
               "fix: link %s with the object that defines %s, or build it again with the "
               "releases of the libraries that it loads",
               user, names.count > 1 ? "them" : "it");
}

static bool is_nvidias(const Review *review, const Want *want) {
  return want->version || symbol_is_known(want->name) || release_that_added(want->name) ||
         removal_of_symbol(want->name) ||
         (want->library && review_find_copy(review, want->library, STRINGS(want->name)));
}

static bool looks_nvidias(const Want *want) {
  return want->library ? want->library->family : family_of_symbol(want->name);
}

static bool nvidias_name_matters(const Review *review, const Want *want) {
  if (want->library)
    return review_is_certain(review, want->library);
  const Loaded *user = want->user;
  if (review->scope.is_link)
    return review->is_program && user->needer && user->needer->needer;
  return review->is_program || text_starts(want->name, REGISTER_PREFIX);
}

// Python binds all of an extension's names as it imports it. A program may never call a function.
static bool other_name_matters(const Review *review, const Want *want) {
  if (review->scope.is_link || want->user->comes_later || !want->user->route)
    return false;
  if (want->library && !review_is_certain(review, want->library))
    return false;
  return review->is_program ? !want->is_lazy : review->scope.is_extension;
}

// A function is looked up at its first call in all that has been opened with RTLD_GLOBAL by then.
static bool may_be_opened_first(const Review *review, const Want *want) {
  return !review->scope.is_link && review->is_program && want->is_lazy && !want->library &&
         !text_starts(want->name, REGISTER_PREFIX) &&
         (binding_asks_for(want->user->file, "dlopen") ||
          binding_asks_for(review->load->root, "dlopen"));
}

// A library that is missing may be the one that has a name. Of a framework's it is known which
// names they may have, and an extension that leaves NVIDIA's to the framework is not at fault.
static bool may_be_in(const Loaded *missing, const Want *want) {
  const Framework *framework = framework_of_library(missing->name);
  return !want->version &&
         (!framework || looks_nvidias(want) || framework_may_define(framework, want->name));
}

static bool name_matters(const Review *review, const Want *want, LoadedFiles missing) {
  if (vec_contains(review->scope.told, name_of(want->name)) ||
      ANY(each, missing, may_be_in(each, want)))
    return false;
  if (looks_nvidias(want) && is_nvidias(review, want))
    return nvidias_name_matters(review, want) && !may_be_opened_first(review, want);
  return !looks_nvidias(want) && other_name_matters(review, want);
}

static bool version_matters(const Review *review, const Want *want) {
  const char *name = want->library->name;
  return review_is_certain(review, want->library) && want->library->route &&
         (!review->scope.is_link || want->library->family || text_starts(name, "libstdc++.") ||
          (want->user->family && !review->scope.has_failed));
}

static bool have_one_cause(const Want *a, const Want *b) {
  return a->user == b->user && a->library == b->library && looks_nvidias(a) == looks_nvidias(b) &&
         text_starts(a->name, REGISTER_PREFIX) == text_starts(b->name, REGISTER_PREFIX);
}

static void report_wants(Review *review, Wants wants, bool are_versions) {
  while (wants.count) {
    const Want *first = wants.at;
    Strings names = MAP_IF(Strings, each, wants, have_one_cause(each, first), each->name);
    if (first->library)
      report_old(review, first, names, are_versions);
    else
      (looks_nvidias(first) ? report_unmet : report_nowhere)(review, first, names);
    wants = MAP_IF(Wants, each, wants, !have_one_cause(each, first), *each);
  }
}

void review_bindings(Review *review) {
  const Load *load = review->load;
  Unmet unmet = binding_check(load, !review->scope.is_link);
  LoadedFiles missing = FILTER(each, load->files, !each->file && !each->family);
  if (review->is_program && !review->scope.is_link && unmet.absent.count && !missing.count)
    report_absent(review, unmet.absent.at);
  Wants versions = MAP_IF(Wants, each, unmet.versions, version_matters(review, each), *each);
  report_wants(review, versions, true);
  Wants names = MAP_IF(Wants, want, unmet.names,
                       name_matters(review, want, missing) &&
                           !ANY(version, versions, version->library == want->library),
                       *want);
  size_t first = review->found.count;
  report_wants(review, names, false);
  for (size_t i = first; i < review->found.count; i++)
    review->found.at[i].is_doubtful = missing.count && !review->found.at[i].library;
  free(unmet.names.at);
}
