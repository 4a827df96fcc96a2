// Reads static libraries, and writes one of a single member.
#pragma once

#include "format/symbol.h"

#include <stdio.h>

typedef struct bfd Ar;

typedef struct {
  const char *name;
  const char *path;      // of the file that holds its bytes
  uint64_t offset, size; // where in that file; both 0 if it is the whole file
} ArMember;

typedef VEC(ArMember) ArMembers;

// NULL or false means damage, which `ar_error` then describes.
Ar *ar_open(const char *path);
// Appends the members, or the first `limit` of them.
bool ar_list(Ar *ar, size_t limit, ArMembers *members);
// The member that defines the index's symbol number `index`.
bool ar_find(Ar *ar, size_t index, ArMember *member);
const char *ar_error(void);

// False if there is no index.
bool ar_read_index(Ar *ar, Symbols *symbols);
// Writes an archive of one member. It has no index, so it serves only under --whole-archive.
void ar_write(const char *path, const char *member_name, Bytes member);
// Appends a member with its header. `name` is as the header has it.
void ar_append_member(FILE *file, const char *name, Bytes bytes);
