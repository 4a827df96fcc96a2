// The fatbins are packed at the start of their section, which leaves a hole in its segment. The
// segment is split round the hole, and the hole's pages are cut from the file.
//
// A split takes one more program header. Their table cannot move, since strip would then ruin the
// file, so the slot of a note is taken. The note's section stays, which is what tools read. With no
// slot to spare, the hole is filled with zeros.
#include "format/cargo/segments.h"

#include <sys/param.h>

enum { SMALLEST_PAGE = 4096 };

typedef VEC(Elf64_Phdr) Segments;

typedef struct {
  const Elf *elf;
  Elf64_Ehdr header;
  Segments segments;  // with the old offsets
  uint64_t alignment; // by a multiple of which any later bytes may move
  bool is_program;
} Layout;

static Layout read_layout(const Elf *elf) {
  Layout layout = {elf, .alignment = SMALLEST_PAGE, .is_program = elf->type == ET_EXEC};
  bytes_read(elf->bytes, 0, &layout.header, sizeof layout.header);
  Elf64_Phdr segment;
  for (size_t i = 0; i < layout.header.e_phnum; i++) {
    if (layout.header.e_phentsize != sizeof segment ||
        !bytes_read(elf->bytes, layout.header.e_phoff + i * sizeof segment, &segment,
                    sizeof segment))
      return (Layout){0};
    vec_push(&layout.segments, segment);
    if (segment.p_type == PT_LOAD)
      layout.alignment = MAX(layout.alignment, segment.p_align);
    layout.is_program |= segment.p_type == PT_INTERP;
  }
  return layout;
}

// An installer or a frozen script may look for such bytes at an offset that it has stored.
static bool has_appended_data(const Layout *layout) {
  const Elf *elf = layout->elf;
  uint64_t end = elf->section_table + elf->section_count * sizeof(Elf64_Shdr);
  FOR_EACH_SECTION (section, elf)
    end = MAX(end, section.bytes.size ? section.header.sh_offset + section.bytes.size : 0);
  FOR_EACH (segment, layout->segments)
    end = MAX(end, segment->p_offset + segment->p_filesz);
  while (end < elf->bytes.size && !elf->bytes.data[end])
    end++;
  return end < elf->bytes.size;
}

// The note of properties has a header of another type as well, so it is the first to give way.
static Elf64_Phdr *find_spare(Segments segments) {
  Elf64_Phdr *spare = FIND(each, segments, each->p_type == PT_NULL);
  if (!spare)
    spare = FIND(each, segments,
                 each->p_type == PT_NOTE &&
                     ANY(other, segments,
                         other->p_type == PT_GNU_PROPERTY && other->p_offset == each->p_offset &&
                             other->p_filesz == each->p_filesz));
  return spare ? spare : FIND(each, segments, each->p_type == PT_NOTE);
}

static bool overlaps(const Elf64_Phdr *segment, uint64_t start, uint64_t end) {
  return segment->p_filesz && segment->p_offset < end &&
         start < segment->p_offset + segment->p_filesz;
}

// Takes the bytes between two offsets out of their segment. False if that cannot be done.
static bool open_hole(Layout *layout, uint64_t start, uint64_t end) {
  Segments *segments = &layout->segments;
  Elf64_Phdr *owner = FIND(each, *segments, overlaps(each, start, end));
  // Older kernels take a program's table of segments to lie as far into memory as into the file.
  if (!owner || owner->p_type != PT_LOAD || owner->p_offset > start ||
      owner->p_offset + owner->p_filesz < end ||
      ANY(other, *segments, other != owner && overlaps(other, start, end)) ||
      (layout->is_program && layout->header.e_phoff > start))
    return false;
  uint64_t skipped = end - owner->p_offset;
  Elf64_Phdr rest = *owner;
  const Elf64_Phdr *spare = find_spare(*segments);
  if (rest.p_memsz > skipped && !spare)
    return false;
  owner->p_filesz = owner->p_memsz = start - owner->p_offset;
  if (rest.p_memsz <= skipped)
    return true;
  rest.p_offset += skipped;
  rest.p_vaddr += skipped;
  rest.p_paddr += skipped;
  rest.p_filesz -= skipped;
  rest.p_memsz -= skipped;
  Segments split = {0};
  FOR_EACH (segment, *segments) {
    if (segment != spare)
      vec_push(&split, *segment);
    if (segment == owner)
      vec_push(&split, rest);
  }
  *segments = split;
  return true;
}

static uint64_t freed_by(const Stowage *stowage) {
  return stowage->section.header.sh_size - rope_size(stowage->contents);
}

static int most_freed_first(const void *a, const void *b) {
  uint64_t first = freed_by(a), second = freed_by(b);
  return numbers_compare(&second, &first);
}

Rewritten linked_rewrite(const Hold *hold) {
  Layout layout = read_layout(&hold->elf);
  if (!layout.segments.count)
    return (Rewritten){.obstacle = "its table of segments is damaged"};
  if (has_appended_data(&layout))
    return (Rewritten){.obstacle = "it has data appended to it, which must not move"};
  Splices splices = {0};
  Stowages stowages = hold_stow(hold, &splices);
  if (ANY(each, stowages,
          each->overruns_pinned || rope_size(each->contents) > each->section.header.sh_size))
    return (Rewritten){.obstacle =
                           "its GPU code would grow, and only a new link can make room for that"};

  Rewritten result = {0};
  Shifts shifts = {0};
  vec_sort(stowages, most_freed_first);
  FOR_EACH (stowage, stowages) {
    Elf64_Shdr old = stowage->section.header;
    uint64_t freed = freed_by(stowage), end = old.sh_offset + old.sh_size;
    uint64_t cut = freed / layout.alignment * layout.alignment;
    if (cut && !open_hole(&layout, end - freed, end)) {
      result.zeroed += cut;
      cut = 0;
    }
    Splice splice = {old.sh_offset, .size = old.sh_size};
    vec_append(&splice.with, stowage->contents);
    vec_push(&splice.with, (Bytes){NULL, freed - cut});
    vec_push(&splices, splice);
    vec_push(&shifts, (Shift){end, -cut});
  }
  FOR_EACH (segment, layout.segments)
    segment->p_offset = shifted(shifts, segment->p_offset);
  splices_patch(&splices, layout.header.e_phoff, layout.segments.at,
                layout.segments.count * sizeof(Elf64_Phdr));
  hold_patch_headers(hold, stowages, shifts, &splices);
  result.bytes = splices_apply(splices, hold->elf.bytes);
  result.obstacle = result.bytes.count ? NULL : "its headers and sections overlap";
  return result;
}

bool section_is_loaded(const Elf *elf, ElfSection section) {
  Segments segments = read_layout(elf).segments;
  Elf64_Shdr header = section.header;
  bool is_loaded = ANY(each, segments,
                       each->p_type == PT_LOAD && each->p_offset <= header.sh_offset &&
                           header.sh_offset + header.sh_size <= each->p_offset + each->p_filesz &&
                           header.sh_addr - each->p_vaddr == header.sh_offset - each->p_offset);
  free(segments.at);
  return is_loaded;
}
