// Paths and whole files.
#pragma once

#include "base/rope.h"
#include "base/text.h"

#include <stdio.h>

char *path_join(const char *folder, const char *name);
char *path_folder(const char *path);
const char *path_name(const char *path);
// An absolute spelling in which symbolic links stay as they are.
const char *path_absolute(const char *path);
// The same, but with no . or .. in it, for which it may have to follow them.
const char *path_plain(const char *path);
// The path with every link followed, or the path itself if it leads nowhere.
const char *path_real(const char *path);
// The paths under `folder`, taken literally, that match a shell pattern, in version order.
Strings path_glob(const char *folder, const char *pattern);
// The regular files at any depth of a folder, and whatever cannot be read, as far as its first
// `limit` entries go. Symbolic links and git's own folders are passed over.
Strings path_walk(const char *folder, size_t limit);
// Whether both paths lead to one file.
bool path_same(const char *a, const char *b);
bool paths_contain(Strings paths, const char *path);
// Adds those that are folders, and not yet there in any spelling.
void paths_add_distinct(Strings *folders, Strings more);
// The same for the paths under `base` that match any of the patterns, which spaces separate.
void paths_add_folders(Strings *folders, const char *base, const char *patterns);
// The folders in a list, where an empty one is the current folder.
Strings path_split(const char *list, const char *separators);
// The folders in a variable such as PATH.
Strings path_list(const char *variable);
// This program, with links followed.
const char *path_self(void);

bool file_is_regular(const char *path);
bool file_is_folder(const char *path);
bool file_is_pipe(const char *path);
bool file_is_executable(const char *path);

// Maps a regular file. On failure `data` is NULL and errno says why. Mapped pages count as the
// process's memory, so readers unmap what they have finished with.
Bytes file_map(const char *path);
Bytes file_map_descriptor(int descriptor);
void file_unmap(Bytes bytes);
// The contents as a string, or NULL.
char *file_read_text(const char *path);

// These end the process with a message when the file cannot be written.
FILE *file_create(const char *path);
void file_append(FILE *file, Bytes bytes);
void file_finish(FILE *file, const char *path);
void file_write(const char *path, Bytes bytes);
void file_link(const char *target, const char *path);
void file_make_folder(const char *path);
// That message, for the present `errno`.
_Noreturn void file_fail_to_write(const char *path);
// Writes into a file that is there already. Unlike the above, it returns false if it cannot.
bool file_fill(const char *path, Rope bytes);
