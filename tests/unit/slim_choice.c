// For random fatbins and GPUs, the driver gets the same code before and after a fatbin is cut and
// compressed. SEED and ROUNDS in the environment give a longer run.
#include "emit/packer.h"
#include "format/gpu/serve.h"
#include "format/gpu/writer.h"
#include "unit.h"

#include <elf.h>
#include <sys/param.h>

static const unsigned numbers[] = {75, 80, 86, 87, 89, 90, 100, 103, 110, 120, 121};
static uint64_t state;

static unsigned roll(size_t sides) {
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (unsigned)((state >> 33) % sides);
}

static uint64_t from_environment(const char *name, uint64_t otherwise) {
  const char *text = getenv(name);
  return text ? strtoull(text, NULL, 10) : otherwise;
}

static void put(uint8_t *place, uint64_t number, size_t width) {
  memcpy(place, &number, width);
}

// The text of its code is its own, so two entries are never mistaken for one another.
static Bytes random_entry(void) {
  enum { HEADER = 64, UNKNOWN_KIND = 77, SUFFIX_SHIFT = 20 };
  static const unsigned kinds[] = {CODE_MACHINE, CODE_MACHINE, CODE_MACHINE, CODE_PTX, CODE_LTO};
  unsigned kind = roll(60) ? kinds[roll(COUNT_OF(kinds))] : UNKNOWN_KIND;
  unsigned number = numbers[roll(COUNT_OF(numbers))];
  const char *text = format("%s %u%*s", kind == CODE_PTX ? ".version" : ELFMAG, roll(1u << 30),
                            (int)roll(600), "");
  size_t size = roundup(strlen(text) + 1, (size_t)8);
  uint8_t *entry = xcalloc(HEADER + size, 1);
  put(entry, kind | 0x101 << 16, 4);
  put(entry + 4, HEADER, 4);
  put(entry + 8, size, 8);
  put(entry + 28, number, 4);
  put(entry + 40, number >= 90 && !roll(3) ? (uint64_t)(1 + roll(2)) << SUFFIX_SHIFT : 0, 8);
  memcpy(entry + HEADER, text, strlen(text) + 1);
  return (Bytes){entry, HEADER + size};
}

static Stowed read_fatbin(Rope rope) {
  Stowed stowed = {.bytes = rope_flatten(rope)};
  fatbin_parse(&stowed.fatbin, stowed.bytes);
  expect_text(stowed.fatbin.damage ? stowed.fatbin.damage : "whole", "whole");
  return stowed;
}

static Stowed random_fatbin(void) {
  static const uint8_t empty[16] = {0x50, 0xed, 0x55, 0xba, 1, 0, 16};
  Splice entries = {.offset = sizeof empty};
  for (unsigned count = 1 + roll(9); count; count--)
    vec_push(&entries.with, random_entry());
  return read_fatbin(fatbin_write((Bytes){empty, sizeof empty}, (Splices){&entries, 1, 1}));
}

static const char *code_for(const Stowed *stowed, Arch gpu, Release release) {
  const Code *code = fatbin_choice(&stowed->fatbin, gpu, release);
  if (!code)
    return "nothing";
  return format("%s %s", code_name(code), bytes_to_string(fatbin_unpack(stowed->bytes, code)));
}

// Returns whether the fatbin has changed.
static bool try_once(void) {
  static const Release releases[] = {RELEASE(12, 2), RELEASE(13, 0), RELEASE(13, 2)};
  Release release = releases[roll(COUNT_OF(releases))];
  Stowed before = random_fatbin();
  Archs gpus = {0};
  for (unsigned count = 1 + roll(3); count; count--)
    archs_add(&gpus, (Arch){.number = numbers[roll(COUNT_OF(numbers))]});
  const Fatbin *fatbin = &before.fatbin;
  Codes unwanted = MAP_IF(Codes, code, fatbin->codes,
                          !ANY(gpu, gpus, code_is_chosen(fatbin, code, *gpu, release)), code);
  Settings settings = {.compress = (Compression)roll(COMPRESS_SIZE + 1), .jobs = 1};
  Refit refit = {&before, fatbin_removals(fatbin, unwanted)};
  packer_run(&(Packer){&settings, release, .title = "a fatbin"}, (Refits){&refit, 1, 1});
  if (!before.replacement.count)
    return false;

  Stowed after = read_fatbin(before.replacement);
  FOR_EACH (gpu, gpus)
    expect_text(code_for(&after, *gpu, release), code_for(&before, *gpu, release));
  expect_text(strings_join(archs_names(after.fatbin.unknown_archs), " "),
              strings_join(archs_names(fatbin->unknown_archs), " "));
  bool has_zstd = ANY(code, after.fatbin.codes, code->packing == PACKING_ZSTD);
  expect_text(has_zstd && release < RELEASE(13, 0) ? "a newer driver" : "its driver", "its driver");
  return true;
}

int main(void) {
  state = from_environment("SEED", 1);
  uint64_t rounds = from_environment("ROUNDS", 3000), changed = 0;
  for (uint64_t round = 0; round < rounds && !failures; round++)
    changed += try_once();
  expect_text(changed > rounds / 2 ? "most" : "few", "most");
  return failures > 0;
}
