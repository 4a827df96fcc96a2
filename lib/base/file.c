#include "base/file.h"

#include "base/message.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <glob.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

char *path_join(const char *folder, const char *name) {
  return concat(folder, text_ends(folder, "/") ? "" : "/", name, NULL);
}

char *path_folder(const char *path) {
  size_t length = strlen(path);
  while (length > 1 && path[length - 1] == '/')
    length--;
  while (length > 0 && path[length - 1] != '/')
    length--;
  while (length > 1 && path[length - 1] == '/')
    length--;
  return length ? xstrndup(path, length) : xstrdup(".");
}

const char *path_name(const char *path) {
  return lbasename(path);
}

const char *path_absolute(const char *path) {
  const char *here = *path == '/' ? NULL : getpwd();
  return here ? path_join(here, path) : path;
}

const char *path_plain(const char *path) {
  path = path_absolute(path);
  return strstr(path, "/..") || text_matches(path, "*/. */./* ?*/") ? path_real(path) : path;
}

const char *path_real(const char *path) {
  return lrealpath(path);
}

static int by_version(const void *a, const void *b) {
  return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

Strings path_glob(const char *folder, const char *pattern) {
  char *literal = xcalloc(2 * strlen(folder) + 1, 1), *end = literal;
  for (; *folder; *end++ = *folder++)
    if (strchr("*?[\\", *folder))
      *end++ = '\\';
  glob_t found;
  if (glob(path_join(literal, pattern), GLOB_NOSORT, NULL, &found) != 0)
    return (Strings){0};
  qsort(found.gl_pathv, found.gl_pathc, sizeof *found.gl_pathv, by_version);
  return strings_of((const char *const *)found.gl_pathv);
}

Strings path_walk(const char *folder, size_t limit) {
  Strings files = {0};
  FTS *tree =
      fts_open(strings_argv(STRINGS(folder)), FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
  for (FTSENT *entry; tree && limit-- > 0 && (entry = fts_read(tree));) {
    if (entry->fts_info == FTS_F || entry->fts_info == FTS_DNR || entry->fts_info == FTS_NS)
      vec_push(&files, xstrdup(entry->fts_path));
    else if (entry->fts_info == FTS_D && text_equal(entry->fts_name, ".git"))
      fts_set(tree, entry, FTS_SKIP);
  }
  if (tree)
    fts_close(tree);
  vec_sort(files, by_version);
  return files;
}

bool path_same(const char *a, const char *b) {
  struct stat first, second;
  return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

bool paths_contain(Strings paths, const char *path) {
  return ANY(each, paths, path_same(each, path));
}

void paths_add_distinct(Strings *folders, Strings more) {
  FOR_EACH (folder, more)
    if (file_is_folder(folder) && !paths_contain(*folders, folder))
      vec_push(folders, folder);
}

void paths_add_folders(Strings *folders, const char *base, const char *patterns) {
  FOR_EACH (pattern, text_split(patterns, " "))
    paths_add_distinct(folders, path_glob(base, pattern));
}

Strings path_split(const char *list, const char *separators) {
  Strings folders = {0};
  for (char *rest = list && *list ? xstrdup(list) : NULL; rest;) {
    const char *folder = strsep(&rest, separators);
    vec_push(&folders, *folder ? folder : ".");
  }
  return folders;
}

Strings path_list(const char *variable) {
  const char *list = getenv(variable);
  if (!list)
    return text_equal(variable, "PATH") ? STRINGS("/bin", "/usr/bin") : (Strings){0};
  return path_split(*list ? list : ".", ":");
}

const char *path_self(void) {
  return path_real("/proc/self/exe");
}

bool file_is_regular(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool file_is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_is_pipe(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
}

bool file_is_executable(const char *path) {
  return file_is_regular(path) && access(path, X_OK) == 0;
}

Bytes file_map_descriptor(int descriptor) {
  struct stat status;
  if (fstat(descriptor, &status) != 0)
    return (Bytes){0};
  if (!S_ISREG(status.st_mode)) {
    errno = S_ISDIR(status.st_mode) ? EISDIR : ESPIPE;
    return (Bytes){0};
  }
  if (status.st_size == 0)
    return bytes_of_string("");
  void *data = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  return data == MAP_FAILED ? (Bytes){0} : (Bytes){data, (size_t)status.st_size};
}

Bytes file_map(const char *path) {
  int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0)
    return (Bytes){0};
  Bytes bytes = file_map_descriptor(descriptor);
  close(descriptor);
  return bytes;
}

void file_unmap(Bytes bytes) {
  if (bytes.size)
    munmap((void *)bytes.data, bytes.size);
}

char *file_read_text(const char *path) {
  Bytes bytes = file_map(path);
  char *text = bytes.data ? bytes_to_string(bytes) : NULL;
  file_unmap(bytes);
  return text;
}

void file_fail_to_write(const char *path) {
  fatal("cannot write in %s: %s", path_folder(path), strerror(errno));
}

FILE *file_create(const char *path) {
  FILE *file = fopen(path, "wbe");
  if (!file)
    file_fail_to_write(path);
  return file;
}

void file_append(FILE *file, Bytes bytes) {
  if (bytes.size)
    fwrite(bytes.data, 1, bytes.size, file);
}

void file_finish(FILE *file, const char *path) {
  if (ferror(file) || fclose(file) != 0)
    file_fail_to_write(path);
}

void file_write(const char *path, Bytes bytes) {
  FILE *file = file_create(path);
  file_append(file, bytes);
  file_finish(file, path);
}

bool file_fill(const char *path, Rope bytes) {
  FILE *file = fopen(path, "r+be");
  if (!file)
    return false;
  rope_write(bytes, file);
  bool has_failed = ferror(file);
  return fclose(file) == 0 && !has_failed;
}

void file_link(const char *target, const char *path) {
  if (symlink(path_absolute(target), path) != 0)
    file_fail_to_write(path);
}

void file_make_folder(const char *path) {
  if (mkdir(path, 0700) != 0)
    file_fail_to_write(path);
}
