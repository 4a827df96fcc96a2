// A wheel's RECORD, which lists each member with its hash and its size.
#pragma once

// The text, with the member's row made true for the file at `path`. NULL if it has no such row.
const char *record_update(const char *text, const char *member, const char *path);
