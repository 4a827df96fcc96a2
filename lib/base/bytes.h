// Bounded views of untrusted bytes. A read out of range gives nothing or zero, so a parser checks
// what the values mean and never where they lie.
#pragma once

#include "base/vec.h"

typedef struct {
  const uint8_t *data; // NULL for a slice that was out of range
  size_t size;
} Bytes;

static inline Bytes bytes_slice(Bytes bytes, uint64_t offset, uint64_t size) {
  if (!bytes.data || offset > bytes.size || size > bytes.size - offset)
    return (Bytes){0};
  return (Bytes){bytes.data + offset, size};
}

static inline Bytes bytes_from(Bytes bytes, uint64_t offset) {
  return bytes_slice(bytes, offset, bytes.size - offset);
}

// Archive members are not aligned, so structures are copied out and never pointed at.
static inline bool bytes_read(Bytes bytes, uint64_t offset, void *value, size_t size) {
  Bytes slice = bytes_slice(bytes, offset, size);
  if (slice.data)
    memcpy(value, slice.data, size);
  else
    memset(value, 0, size);
  return slice.data != NULL;
}

// A little-endian number of `width` bytes.
static inline uint64_t bytes_number(Bytes bytes, uint64_t offset, size_t width) {
  uint64_t value = 0;
  bytes_read(bytes, offset, &value, width);
  return value;
}

// The string at `offset`, or "" if it does not end inside the view.
static inline const char *bytes_string(Bytes bytes, uint64_t offset) {
  Bytes rest = bytes_from(bytes, offset);
  return rest.data && memchr(rest.data, 0, rest.size) ? (const char *)rest.data : "";
}

static inline Bytes bytes_of_string(const char *text) {
  return (Bytes){(const uint8_t *)text, strlen(text)};
}

static inline bool bytes_start_with(Bytes bytes, const char *magic) {
  Bytes start = bytes_slice(bytes, 0, strlen(magic));
  return start.data && memcmp(start.data, magic, start.size) == 0;
}

// The bytes from the first occurrence of `part` on.
static inline Bytes bytes_find(Bytes bytes, Bytes part) {
  const uint8_t *found =
      bytes.data && part.data ? memmem(bytes.data, bytes.size, part.data, part.size) : NULL;
  return found ? bytes_from(bytes, (size_t)(found - bytes.data)) : (Bytes){0};
}

static inline char *bytes_to_string(Bytes bytes) {
  return bytes.data ? xmemdup(bytes.data, bytes.size, bytes.size + 1) : xstrdup("");
}
