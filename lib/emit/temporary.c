#include "emit/temporary.h"

#include "base/cleanup.h"
#include "base/file.h"
#include "base/parallel.h"
#include "base/table.h"

#include <unistd.h>

// Linkers record a file's name but not its folder, so each file has a folder of its own.
const char *files_add(MadeFiles *files, const char *name, const Input *origin) {
  name = path_name(name);
  const char *path =
      path_join(cleanup_temporary_folder(), text_matches(name, "[!.]* .[!.]*") ? name : "member.o");
  vec_push(files, (MadeFile){path, origin});
  return path;
}

static void remove_one(void *files, size_t piece) {
  unlink(((const MadeFile *)files)[piece].path);
}

// To free the pages of a large file takes a while.
void files_remove(MadeFiles files, size_t jobs) {
  uint64_t bytes = 0;
  FOR_EACH (file, files)
    bytes += file->origin->size;
  parallel_run((Work){files.count, bytes, remove_one, .context = files.at}, jobs);
}

static const char *as_it_is(const char *path) {
  return path;
}

static const char *escape_for_make(const char *path) {
  return text_replace(text_replace(text_replace(path, "$", "$$"), " ", "\\ "), "#", "\\#");
}

static const char *name_of_origin(const Input *origin) {
  return origin->name;
}

// A copy depends on its archive, and what cudald wrote depends on cudald.
static const char *dependency_of(const Input *origin) {
  origin = origin->archive ? origin->archive : origin;
  return escape_for_make(origin->path ? origin->path : path_self());
}

typedef struct {
  const char *(*spell)(const char *path);
  const char *root;
  Table by_folder;
} Speller;

// The file whose path the text starts with, or NULL. `end` is set past that path. The folders are
// numbered, so there is no need to try each file.
static const MadeFile *file_at(const Speller *speller, const char *text, const char **end) {
  const char *number = text_after(text, speller->root);
  if (!number)
    return NULL;
  Bytes folder = {(const uint8_t *)text, (size_t)(number - text) + strspn(number, "0123456789")};
  char *key = bytes_to_string(folder);
  const MadeFile *file = table_get(&speller->by_folder, key);
  free(key);
  const char *rest = file ? text_after(text, speller->spell(file->path)) : NULL;
  *end = rest ? rest : *end;
  return rest ? file : NULL;
}

// Some linkers write a thin archive's member as ARCHIVE(FILE), and its origin's name has both.
static const MadeFile *member_at(const Speller *speller, const char *text, const char **end) {
  const MadeFile *file = file_at(speller, text, end);
  const char *after = *end;
  const MadeFile *member = file && **end == '(' ? file_at(speller, *end + 1, &after) : NULL;
  if (!member || *after != ')')
    return file;
  *end = after + 1;
  return member;
}

static const char *replace_paths(const char *text, MadeFiles files,
                                 const char *(*spell)(const char *path),
                                 const char *(*rename)(const Input *origin)) {
  Speller speller = {spell, .root = spell(cleanup_temporary(""))};
  FOR_EACH (file, files)
    table_set(&speller.by_folder, spell(path_folder(file->path)), file);
  VEC(char) result = {0};
  for (const char *found; (found = strstr(text, speller.root));) {
    const char *end = found + strlen(speller.root);
    const MadeFile *file = member_at(&speller, found, &end);
    vec_extend(&result, text, (size_t)((file ? found : end) - text));
    const char *name = file ? rename(file->origin) : "";
    vec_extend(&result, name, strlen(name));
    text = end;
  }
  vec_extend(&result, text, strlen(text) + 1);
  table_free(&speller.by_folder);
  return result.at;
}

const char *files_rename(const char *text, const void *files) {
  MadeFiles list = *(const MadeFiles *)files;
  return list.count && *text ? replace_paths(text, list, as_it_is, name_of_origin) : text;
}

static const char *read_if_text(const char *path) {
  Bytes bytes = file_is_regular(path) ? file_map(path) : (Bytes){0};
  char *text = bytes.size && !memchr(bytes.data, 0, bytes.size) ? bytes_to_string(bytes) : NULL;
  file_unmap(bytes);
  return text;
}

// Only lld escapes the names in a dependency file.
static void mend_output(MadeFiles files, const char *path, bool is_for_make) {
  const char *text = read_if_text(path);
  if (!text)
    return;
  const char *mended;
  if (is_for_make) {
    mended = replace_paths(text, files, escape_for_make, dependency_of);
    mended = replace_paths(mended, files, as_it_is, dependency_of);
  } else {
    mended = files_rename(text, &files);
  }
  if (!text_equal(mended, text))
    file_write(path, bytes_of_string(mended));
}

void files_mend_outputs(MadeFiles files, const Line *line) {
  if (!files.count)
    return;
  FOR_EACH (item, line->items)
    FOR_EACH (path, item_written_paths(item, line->output))
      mend_output(files, path, line->dependency_file && text_equal(path, line->dependency_file));
}
