// Static libraries, ordinary and thin, through libbfd.
#pragma once

#include "input/input.h"

// Fills `symbols` with the index. An archive without one is indexed by reading its members.
void archive_read_index(Input *archive);
// The member, loaded, that defines the index's symbol number `index`. NULL if it is damaged.
Input *archive_member(Input *archive, size_t index);
// Every member, loaded.
Inputs archive_members(Input *archive);
// The CPU of its first member, or 0.
uint16_t archive_machine(Input *archive);
// Writes an archive of one member. It has no index, so it serves only under --whole-archive.
void archive_write(const char *path, const char *member_name, Bytes member);
// An archive of one loose object, as --start-lib makes.
Input *archive_around(Input *object);
