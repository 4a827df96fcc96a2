#include "format/cargo/cargo.h"

#include "format/ar_layout.h"
#include "format/cargo/object.h"
#include "format/cargo/pointers.h"

#include <endian.h>

static void add_hold(Cargo *cargo, Bytes file) {
  Hold hold = hold_read(file);
  if (hold.fatbins.count && !hold.obstacle)
    (hold.elf.type == ET_REL ? object_find_pointers : linked_find_pointers)(&hold);
  if (hold.fatbins.count && cargo->is_archive && hold.elf.type != ET_REL)
    hold.obstacle = "a member is not an object";
  if (!cargo->obstacle)
    cargo->obstacle = hold.obstacle;
  if (hold.fatbins.count)
    vec_push(&cargo->holds, hold);
}

Cargo cargo_read(Bytes file) {
  Cargo cargo = {file, .is_archive = bytes_start_with(file, ARMAG)};
  if (!cargo.is_archive) {
    add_hold(&cargo, file);
    return cargo;
  }
  ArLayout layout = ar_layout_read(file);
  if (!layout.is_whole)
    cargo.obstacle = "it is truncated, or not an archive in GNU's format";
  FOR_EACH (entry, layout.entries)
    if (bytes_start_with(entry->contents, ELFMAG))
      add_hold(&cargo, entry->contents);
  free(layout.entries.at);
  return cargo;
}

void cargo_free(Cargo *cargo) {
  FOR_EACH (hold, cargo->holds) {
    FOR_EACH (stowed, hold->fatbins) {
      free(stowed->fatbin.codes.at);
      free(stowed->replacement.at);
    }
    free(hold->fatbins.at);
    free(hold->pointers.at);
  }
  free(cargo->holds.at);
}

StowedList cargo_fatbins(const Cargo *cargo) {
  StowedList list = {0};
  FOR_EACH (hold, cargo->holds)
    FOR_EACH (stowed, hold->fatbins)
      vec_push(&list, stowed);
  return list;
}

// With its header and its padding.
static Splice replace_member(Bytes archive, const Hold *hold) {
  Bytes old = hold->elf.bytes;
  Rope contents = object_rewrite(hold);
  struct ar_hdr header;
  uint64_t offset = (uint64_t)(old.data - archive.data) - sizeof header, size = rope_size(contents);
  bytes_read(archive, offset, &header, sizeof header);
  memcpy(header.ar_size, format("%-10ju", (uintmax_t)size), sizeof header.ar_size);
  // Its size has changed by an even number, so its padding holds.
  Splice splice = {offset, sizeof header + old.size, rope_of_copy(&header, sizeof header)};
  vec_append(&splice.with, contents);
  return contents.count ? splice : (Splice){0};
}

// `moves` has, for each number of leading members that are replaced, how far the rest move.
static bool patch_index(Bytes archive, Splices *splices, Numbers moves) {
  ArLayout layout = ar_layout_read(archive);
  free(layout.entries.at);
  if (layout.index.size <= layout.width)
    return true;
  uint64_t count = ar_index_number(&layout, 0);
  uint8_t *index = xmemdup(layout.index.data, layout.index.size, layout.index.size);
  for (uint64_t i = 1; i <= count && i < layout.index.size / layout.width; i++) {
    uint64_t offset = ar_index_number(&layout, i);
    offset += moves.at[LOWER_BOUND(splice, *splices, splice->offset < offset)];
    if (layout.width < sizeof offset && offset > UINT32_MAX)
      return false;
    uint64_t stored = htobe64(offset << (64 - 8 * layout.width));
    memcpy(index + i * layout.width, &stored, layout.width);
  }
  vec_push(splices, (Splice){(uint64_t)(layout.index.data - archive.data), layout.index.size,
                             rope_of((Bytes){index, layout.index.size})});
  return true;
}

static Rope rewrite_archive(const Cargo *cargo) {
  Splices splices = {0};
  Numbers moves = {0};
  uint64_t move = 0;
  vec_push(&moves, move);
  FOR_EACH (hold, cargo->holds) {
    if (!ANY(stowed, hold->fatbins, stowed->replacement.count))
      continue;
    Splice splice = replace_member(cargo->file, hold);
    if (!splice.size)
      return (Rope){0};
    vec_push(&splices, splice);
    move += rope_size(splice.with) - splice.size;
    vec_push(&moves, move);
  }
  return patch_index(cargo->file, &splices, moves) ? splices_apply(splices, cargo->file)
                                                   : (Rope){0};
}

Rewritten cargo_rewrite(const Cargo *cargo) {
  if (cargo->obstacle || !cargo->holds.count)
    return (Rewritten){cargo->obstacle ? (Rope){0} : rope_of(cargo->file),
                       .obstacle = cargo->obstacle};
  if (!cargo->is_archive && cargo->holds.at[0].elf.type != ET_REL)
    return linked_rewrite(cargo->holds.at);
  Rope bytes = cargo->is_archive ? rewrite_archive(cargo) : object_rewrite(cargo->holds.at);
  return (Rewritten){
      bytes, .obstacle = bytes.count ? NULL : "its parts overlap, or would outgrow its index"};
}
