// A cubin's section .nv.callgraph is four lists of pairs of 32-bit numbers. Each list starts with a
// pair of 0 and its own number:
//
//   -1  a function, and one that it calls        -3  a function, and a type that it calls through
//   -2  a function whose address is taken,       -4  a function, and one whose address it takes
//       and its type
//
// A kernel's address is in none of them, and shows only as a relocation. The variables that the
// source declares __constant__ are in .nv.constant3.
#include "format/gpu/ties.h"

#include "base/hash.h"
#include "format/elf.h"
#include "format/gpu/cubin.h"

#include <sys/param.h>

static bool has_only_direct_calls(Bytes graph) {
  int32_t pair[2], list = 0;
  for (size_t at = 0; bytes_read(graph, at, pair, sizeof pair); at += sizeof pair) {
    if (!pair[0])
      list = pair[1];
    else if (list != GRAPH_DIRECT_CALLS)
      return false;
  }
  return graph.size;
}

// The compiler's own local names, as of string literals, differ between modules and mean nothing.
// Those of the source's static functions and variables tell one module's from another's.
static uint64_t digest_of_target(ElfSymbol target) {
  bool counts = target.binding != STB_LOCAL || strstr(target.name, "__nv_static_") ||
                strstr(target.name, "_INTERNAL_") || strstr(target.name, "_GLOBAL__N_");
  return counts ? XXH3_64bits(target.name, strlen(target.name)) : 0;
}

// For each section of code, a digest of the names that it refers to. The caller frees the array.
static uint64_t *read_relocations(Ties *ties, const Elf *elf, const ElfSymbols *table) {
  uint64_t *digests = XCNEWVEC(uint64_t, elf->section_count + 1);
  FOR_EACH_SECTION (section, elf) {
    if (section.header.sh_type != SHT_RELA && section.header.sh_type != SHT_REL)
      continue;
    ElfSection user = elf_section(elf, section.header.sh_info);
    if (!(user.header.sh_flags & SHF_ALLOC))
      continue;
    ElfRelocations relocations = elf_read_relocations(elf, section);
    FOR_EACH (each, relocations) {
      ElfSymbol target = elf_symbol(table, ELF64_R_SYM(each->r_info));
      // A function names itself for its return addresses and its tables of jumps.
      if (target.section == user.index ||
          (target.section && target.section == user.header.sh_info &&
           user.header.sh_flags & SHF_INFO_LINK))
        continue;
      ties->uses_pointers |= target.type == STT_FUNC && target.other & CUBIN_KERNEL;
      digests[user.index] += user.header.sh_flags & SHF_EXECINSTR ? digest_of_target(target) : 0;
    }
    free(relocations.at);
  }
  return digests;
}

static void read_sizes(Ties *ties, const Elf *elf) {
  uint64_t instructions = 0;
  FOR_EACH_SECTION (section, elf) {
    instructions += text_starts(section.name, ".text.") ? section.bytes.size : 0;
    if (text_equal(section.name, ".nv.global.init"))
      ties->data = MAX(ties->data, section.bytes.size);
    else if (text_equal(section.name, ".nv.constant3"))
      ties->constants = MAX(ties->constants, section.bytes.size);
  }
  ties->instructions = MAX(ties->instructions, instructions);
}

void ties_add_body(Ties *ties, Name name, Arch arch, uint64_t digest, uint64_t size) {
  digest = XXH3_64bits_withSeed(&arch.number, sizeof arch.number, digest);
  vec_push(&ties->bodies, (WeakBody){name, digest, size});
}

void ties_read(Ties *ties, Bytes cubin, Arch arch) {
  Elf elf;
  elf_open(&elf, cubin);
  ElfSymbols table = elf_symbols(&elf, SHT_SYMTAB);
  uint64_t *digests = read_relocations(ties, &elf, &table);
  bool has_functions = false;
  FOR_EACH_SYMBOL (symbol, &table, 1) {
    has_functions |= symbol.type == STT_FUNC;
    if (symbol.binding != STB_WEAK || !symbol.section || symbol.other & CUBIN_SHARED)
      continue;
    ElfSection section = elf_section(&elf, symbol.section);
    Bytes bytes = text_equal(section.name, ".nv.global")
                      ? (Bytes){0}
                      : bytes_slice(section.bytes, symbol.value, symbol.size);
    uint64_t digest =
        XXH3_64bits_withSeed(bytes.data, bytes.size, digests[section.index] + symbol.size);
    ties_add_body(ties, name_of(symbol.name), arch, digest,
                  symbol.type == STT_FUNC ? 0 : symbol.size);
  }
  free(digests);
  ties->uses_pointers |=
      has_functions && !has_only_direct_calls(elf_section_named(&elf, ".nv.callgraph").bytes);
  read_sizes(ties, &elf);
}
