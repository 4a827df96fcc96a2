#include "plan/placement.h"

#include "base/file.h"

#include <json-c/json.h>

enum { MOST_SCRIPTS = 10000 };

// `folder` is spelt from the site on.
static Placement in_site(const char *folder) {
  Placement placement = {.is_known = true};
  FOR_EACH (step, text_split(folder, "/")) {
    if (text_equal(step, "..") && !placement.depth)
      return (Placement){0};
    if (text_equal(step, ".."))
      placement.depth--;
    else if (!text_equal(step, "."))
      placement.depth++;
  }
  return placement;
}

// The folders that setuptools, and scikit-build on top of it, make the site of.
static Placement in_packed_folder(const char *folder) {
  Strings steps = text_split(folder, "/");
  for (size_t i = steps.count; i > 0; i--)
    if (text_matches(steps.at[i - 1], "lib.linux-* *.build-lib") ||
        (i > 2 && text_equal(steps.at[i - 1], "cmake-install") &&
         text_equal(steps.at[i - 3], "_skbuild")))
      return in_site(strings_join(strings_from(steps, i), "/"));
  return (Placement){0};
}

bool output_is_packed(const char *output) {
  return in_packed_folder(path_folder(path_absolute(output))).is_known;
}

// CMake and Meson run a link in their build folder, or in one below it.
static const char *find_build_folder(const char *mark) {
  for (const char *folder = path_plain("."); strlen(folder) > 1; folder = path_folder(folder))
    if (file_is_regular(path_join(folder, mark)))
      return folder;
  return NULL;
}

// The rest of the line of CMakeCache.txt that has NAME:TYPE=, or NULL.
static const char *cached_value(const char *cache, const char *name) {
  const char *line = strstr(cache, format("\n%s:", name)), *value = line ? strchr(line, '=') : NULL;
  return value ? xstrndup(value + 1, strcspn(value + 1, "\r\n")) : NULL;
}

static const char *quoted_text(const char *start) {
  return xstrndup(start, strcspn(start, "\""));
}

// Each folder has a script that includes those of the folders below, and has commands such as
//
//   file(INSTALL DESTINATION "${CMAKE_INSTALL_PREFIX}/pkg" TYPE MODULE FILES "/build/e.so")
static const char *cmake_destination(const char *top, const char *output) {
  static const char install[] = "file(INSTALL DESTINATION \"", include[] = "include(\"";
  Strings scripts = STRINGS(path_join(top, "cmake_install.cmake"));
  for (size_t i = 0; i < scripts.count && i < MOST_SCRIPTS; i++) {
    const char *text = file_read_text(scripts.at[i]);
    for (const char *at = text; at && (at = strstr(at, install));) {
      at += strlen(install);
      const char *end = strstr(at, ")\n");
      FOR_EACH (word, text_split(end ? xstrndup(at, (size_t)(end - at)) : "", "\""))
        if (text_equal(path_name(word), path_name(output)) &&
            path_same(path_folder(word), path_folder(output)))
          return quoted_text(at);
    }
    for (const char *at = text; at && (at = strstr(at, include));)
      if (text_ends(quoted_text(at += strlen(include)), "/cmake_install.cmake"))
        vec_push(&scripts, quoted_text(at));
  }
  return NULL;
}

// scikit-build-core names the folders that it will pack.
static Placement read_cmake(const char *output) {
  const char *top = find_build_folder("CMakeCache.txt");
  const char *cache = top ? file_read_text(path_join(top, "CMakeCache.txt")) : NULL;
  const char *destination = cache ? cmake_destination(top, output) : NULL;
  const char *prefix = destination ? cached_value(cache, "CMAKE_INSTALL_PREFIX") : NULL;
  if (!prefix)
    return (Placement){0};
  destination = path_join(text_replace(destination, "${CMAKE_INSTALL_PREFIX}", prefix), "");
  const char *site = cached_value(cache, "SKBUILD_PLATLIB_DIR"),
             *scripts = cached_value(cache, "SKBUILD_SCRIPTS_DIR");
  if (scripts && text_equal(destination, path_join(scripts, "")))
    return (Placement){true, .is_script = true};
  const char *inner = site ? text_after(destination, path_join(site, "")) : NULL;
  return inner ? in_site(inner) : in_packed_folder(destination);
}

// meson-python moves what is meant for the library folder into a folder at the top of the site.
static Placement place_in_meson(const char *destination) {
  const char *folder = path_folder(destination), *inner = folder + strcspn(folder, "/");
  if (text_matches(destination, "{py_platlib}/* {py_purelib}/*"))
    return in_site(inner);
  if (text_matches(destination, "{libdir}/* {libdir_shared}/*"))
    return in_site(path_join("libs", inner + (*inner == '/')));
  return (Placement){text_equal(folder, "{bindir}"), .is_script = true};
}

static Placement read_meson(const char *output) {
  static const char plan[] = "meson-info/intro-install_plan.json";
  const char *top = find_build_folder(plan);
  json_object *targets =
      top ? json_object_object_get(json_object_from_file(path_join(top, plan)), "targets") : NULL;
  if (!json_object_is_type(targets, json_type_object))
    return (Placement){0};
  json_object_iter each;
  json_object_object_foreachC(targets, each) {
    const char *destination =
        json_object_get_string(json_object_object_get(each.val, "destination"));
    if (destination && text_equal(path_name(each.key), path_name(output)) &&
        path_same(path_folder(each.key), path_folder(output)))
      return place_in_meson(destination);
  }
  return (Placement){0};
}

Placement placement_of(const char *output) {
  output = path_absolute(output);
  Placement placement = in_packed_folder(path_folder(output));
  if (!placement.is_known)
    placement = read_meson(output);
  return placement.is_known ? placement : read_cmake(output);
}
