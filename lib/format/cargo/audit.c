#include "format/cargo/audit.h"

#include "base/parallel.h"
#include "format/gpu/serve.h"

#include <stdatomic.h>

typedef struct {
  StowedList old, new;
  AuditScope scope;
  atomic_bool has_lost_code;
} Comparison;

static bool are_equal(Bytes a, Bytes b) {
  return a.data && b.data && a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

static Bytes entry_of(const Stowed *stowed, const Code *code) {
  return bytes_slice(stowed->bytes, code->entry_offset, code->entry_size);
}

static bool is_same_code(const Stowed *old, const Code *before, const Stowed *new,
                         const Code *after) {
  if (before->kind != after->kind || !arch_equal(before->arch, after->arch))
    return false;
  if (are_equal(entry_of(old, before), entry_of(new, after)))
    return true;
  Bytes first = fatbin_unpack(old->bytes, before), second = fatbin_unpack(new->bytes, after);
  // Code that is stored as it is comes with the zeros that pad it.
  while (second.size > first.size && !second.data[second.size - 1])
    second.size--;
  bool is_same = are_equal(first, second);
  free((void *)first.data);
  free((void *)second.data);
  return is_same;
}

// The new forms must be old ones, in their old order, and no form that counts may be missing.
static bool has_all_code(const Stowed *old, const Stowed *new, AuditScope scope) {
  size_t matched = 0;
  FOR_EACH (code, old->fatbin.codes) {
    if (matched < new->fatbin.codes.count &&
        is_same_code(old, code, new, &new->fatbin.codes.at[matched]))
      matched++;
    else if (!scope.gpus.count ||
             ANY(gpu, scope.gpus, code_is_chosen(&old->fatbin, code, *gpu, scope.release)))
      return false;
  }
  return matched == new->fatbin.codes.count && old->fatbin.has_unknown == new->fatbin.has_unknown;
}

static void compare_fatbin(void *context, size_t at) {
  Comparison *comparison = context;
  const Stowed *old = comparison->old.at[at], *new = comparison->new.at[at];
  bool has_moved = old->address != new->address;
  if ((old->is_pinned && has_moved) || !has_all_code(old, new, comparison->scope))
    comparison->has_lost_code = true;
}

static bool has_same_pointers(const Hold *old, const Hold *new) {
  if (old->fatbins.count != new->fatbins.count || old->pointers.count != new->pointers.count)
    return false;
  for (size_t i = 0; i < old->pointers.count; i++)
    if (old->pointers.at[i].fatbin != new->pointers.at[i].fatbin)
      return false;
  return true;
}

static bool has_same_sections(const Elf *old, const Elf *new) {
  FOR_EACH_SECTION (before, old) {
    ElfSection after = elf_section(new, before.index);
    if (!text_equal(before.name, after.name) || before.header.sh_addr != after.header.sh_addr ||
        (before.bytes.size != after.bytes.size && !section_holds_fatbins(before.name)) ||
        (after.bytes.size && section_is_loaded(old, before) && !section_is_loaded(new, after)))
      return false;
  }
  return true;
}

static const char *compare(const Cargo *old, const Cargo *new, AuditScope scope) {
  if (new->obstacle)
    return new->obstacle;
  if (old->holds.count != new->holds.count)
    return "a member is missing";
  for (size_t i = 0; i < old->holds.count; i++) {
    if (!has_same_pointers(&old->holds.at[i], &new->holds.at[i]))
      return "a pointer does not lead to its fatbin";
    if (!has_same_sections(&old->holds.at[i].elf, &new->holds.at[i].elf))
      return "a section is not where it belongs";
  }
  Comparison comparison = {cargo_fatbins(old), cargo_fatbins(new), .scope = scope};
  parallel_run((Work){comparison.old.count, new->file.size, compare_fatbin, .context = &comparison},
               scope.jobs);
  free(comparison.old.at);
  free(comparison.new.at);
  return comparison.has_lost_code ? "a GPU would not get the code that it had" : NULL;
}

const char *cargo_audit(const Cargo *old, Bytes rewritten, AuditScope scope) {
  Cargo new = cargo_read(rewritten);
  const char *fault = compare(old, &new, scope);
  cargo_free(&new);
  return fault;
}
