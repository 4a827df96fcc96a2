#include "wheel/layout.h"

#include "base/cleanup.h"
#include "base/file.h"
#include "wheel/zip.h"

#include <ar.h>
#include <elf.h>
#include <errno.h>
#include <unistd.h>

// The fields come first, and the rest is the package's description.
enum { MOST_METADATA = 4 << 20 };

bool name_is_loose_code(const char *name) {
  return text_matches(name, "*.cubin *.fatbin *.ptx");
}

// The folder NAME.data has one folder for each other place that files can go to.
static const char *place_of(const WheelLayout *layout, const char *name) {
  Strings steps = text_split(name, "/");
  if (steps.count < 3 || !text_ends(steps.at[0], ".data"))
    return path_join(layout->site, strings_join(steps, "/"));
  const char *place = text_matches(steps.at[1], "purelib platlib") ? layout->site
                      : text_equal(steps.at[1], "scripts") ? path_join(layout->prefix, "bin")
                                                           : layout->prefix;
  return path_join(place, strings_join(strings_from(steps, 2), "/"));
}

bool member_is_compiled(Bytes start) {
  return bytes_start_with(start, ELFMAG) || bytes_start_with(start, ARMAG);
}

// pip writes a symbolic link as a small text file, which the loader then fails on.
static bool is_wanted(const char *name, Bytes start) {
  return !text_ends(name, "/") && !name_is_loose_code(name) &&
         (member_is_compiled(start) || text_matches(path_name(name), "*.so *.so.[0-9]*"));
}

static void make_folders(const char *path) {
  if (access(path, F_OK) != 0 && errno == ENOENT) {
    make_folders(path_folder(path));
    file_make_folder(path);
  }
}

static void unpack(WheelLayout *layout, ZipReader *zip, Bytes start) {
  const char *path = place_of(layout, zip->name);
  make_folders(path_folder(path));
  if (access(path, F_OK) == 0 || errno != ENOENT) {
    zip->error = format("its member %s has no place of its own", zip->name);
    return;
  }
  zip_save(zip, start, path);
  vec_push(&layout->paths, path);
}

static void read_metadata(WheelLayout *layout, ZipReader *zip, Bytes start) {
  VEC(char) text = {0};
  for (Bytes bytes = start; bytes.size && text.count < MOST_METADATA; bytes = zip_read(zip))
    vec_extend(&text, bytes.data, bytes.size);
  vec_push(&text, '\0');
  vec_append(&layout->requirements, metadata_requirements(text.at));
  free(text.at);
}

WheelLayout wheel_lay_out(const char *path) {
  ZipReader zip;
  zip_open(&zip, path);
  WheelLayout layout = {.prefix = path_real(cleanup_temporary_folder())};
  layout.site = path_join(layout.prefix, "lib/python3/site-packages");
  make_folders(layout.site);
  while (zip_next(&zip)) {
    Bytes start = zip_read(&zip);
    layout.has_loose_code |= name_is_loose_code(zip.name);
    if (text_ends(zip.name, ".dist-info/METADATA") && !text_matches(zip.name, "*/*/*"))
      read_metadata(&layout, &zip, start);
    else if (is_wanted(zip.name, start))
      unpack(&layout, &zip, start);
  }
  layout.error = zip.error;
  zip_close(&zip);
  return layout;
}

const char *wheel_shorten(const WheelLayout *layout, const char *text) {
  if (!text || !strstr(text, layout->prefix))
    return text;
  text = text_replace(text_replace(text, path_join(layout->site, ""), ""), layout->site, ".");
  return text_replace(text, path_join(layout->prefix, ""), "");
}

// The files stay, empty, since cudald knows a file by its inode and a later one must not get that.
void wheel_discard(const WheelLayout *layout) {
  FOR_EACH (path, layout->paths)
    file_write(path, (Bytes){0});
}
