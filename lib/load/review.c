#include "load/review.h"

#include "base/file.h"
#include "toolkit/installed.h"

Message *review_add(Review *review, const Loaded *library, const Loaded *user, Message *message) {
  vec_push(&review->found, (Obstacle){message, library, .user = user});
  return message;
}

const char *review_title(const Review *review, const Loaded *loaded) {
  return !loaded->needer ? review->load->path : loaded->file ? loaded->file->path : loaded->name;
}

// The variables of a build are not those under which its libraries will be loaded.
bool review_is_certain(const Review *review, const Loaded *library) {
  Route last = review->scope.is_link ? ROUTE_RUNPATH : ROUTE_LD_PRELOAD;
  return review->is_program || (library->route && library->route <= last);
}

const char *library_folder(const Input *file) {
  return path_absolute(path_folder(file->path));
}

Inputs review_copies(const Review *review, const Loaded *library) {
  const Family *family = library->family;
  Inputs files = {0};
  if (review->load->confined_to)
    return files;
  if (library->file && !library->route)
    vec_push(&files, library->file);
  vec_append(&files, review->load->spares);
  if (family)
    FOR_EACH (each, libraries_everywhere(review->scope.toolkit, family))
      if (!each->is_static)
        vec_push(&files, input_open(each->path));
  const char *name = library_name_of_file(library->name);
  return FILTER(file, files,
                name &&
                    text_starts(input_soname(input_load_dynamic(file)), format("lib%s.", name)) &&
                    !library_is_stub(file));
}

Input *review_find_copy(const Review *review, const Loaded *library, Strings names) {
  return FIND(file, review_copies(review, library),
              text_equal(input_soname(file), library->name) &&
                  !(library->route && path_same(file->path, library->file->path)) &&
                  ALL(name, names, symbols_define(input_load(file)->symbols, name_of(name))));
}

const char *advise_leaving(const Loaded *library) {
  const char *folder = path_folder(library->file->path);
  if (library->route == ROUTE_ENVIRONMENT)
    return format("take %s out of LD_LIBRARY_PATH", folder);
  if (library->route == ROUTE_LD_PRELOAD)
    return format("take %s out of LD_PRELOAD", library->name);
  if (library->route == ROUTE_CACHE || library->route == ROUTE_DEFAULT)
    return format("remove %s, and run ldconfig", library->file->path);
  return format("take %s out of the run path", folder);
}
