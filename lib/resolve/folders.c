#include "resolve/folders.h"

#include <dirent.h>
#include <errno.h>

// Up to here it is quicker to try each folder than to list them.
enum { MOST_TRIES = 1000 };

// "libNAME" for each library in the folder. NULL if that cannot be told.
static const Strings *list_libraries(const char *folder) {
  static Table listings;
  Strings *names = table_get(&listings, folder);
  if (names)
    return names;
  DIR *stream = opendir(folder);
  if (!stream && errno != ENOENT && errno != ENOTDIR)
    return NULL;
  names = table_obtain(&listings, folder, sizeof *names);
  for (const struct dirent *entry; stream && (entry = readdir(stream));) {
    const char *file = entry->d_name;
    if (text_matches(file, "lib*.so lib*.a"))
      vec_push(names, xstrndup(file, (size_t)(strrchr(file, '.') - file)));
  }
  if (stream)
    closedir(stream);
  return names;
}

static void read_folder(FolderIndex *index, const char *folder) {
  size_t position = index->folders++;
  const Strings *names = list_libraries(folder);
  if (!names) {
    vec_push(&index->unread, position);
    return;
  }
  FOR_EACH (name, *names) {
    Positions *holders = table_obtain(&index->holders, name, sizeof *holders);
    vec_push(holders, position);
  }
}

static int by_position(const void *a, const void *b) {
  return (*(const size_t *)a > *(const size_t *)b) - (*(const size_t *)a < *(const size_t *)b);
}

Strings folders_to_search(FolderIndex *index, Strings folders, const char *name) {
  if (++index->searches * folders.count <= MOST_TRIES)
    return folders;
  while (index->folders < folders.count)
    read_folder(index, folders.at[index->folders]);
  // A name with a slash, or in other letters than the file's, is in no listing.
  const Positions *holders = table_get(&index->holders, concat("lib", name, NULL));
  if (!holders)
    return folders;
  Positions positions = {0};
  vec_append(&positions, *holders);
  vec_append(&positions, index->unread);
  vec_sort(positions, by_position);
  return MAP(Strings, position, positions, folders.at[position]);
}
