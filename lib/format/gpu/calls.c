// ties.c describes the section .nv.callgraph.
#include "format/gpu/calls.h"

#include "base/text.h"
#include "format/elf.h"
#include "format/gpu/cubin.h"

static Name name_at(const ElfSymbols *table, size_t index) {
  return name_of(elf_symbol(table, index).name);
}

static void read_graph(CallFacts *facts, Bytes graph, const ElfSymbols *table) {
  int32_t pair[2], list = 0;
  for (size_t at = 0; bytes_read(graph, at, pair, sizeof pair); at += sizeof pair) {
    Name function = name_at(table, (uint32_t)pair[0]);
    if (!pair[0])
      list = pair[1];
    else if (list == GRAPH_DIRECT_CALLS)
      vec_push(facts, (CallFact){FACT_CALL, function, .object = name_at(table, (uint32_t)pair[1])});
    else if (list == GRAPH_INDIRECT_CALLS)
      vec_push(facts, (CallFact){FACT_INDIRECT_CALL, .subject = function});
  }
}

// Each function has a section of its own, named after it.
static void read_shared_uses(CallFacts *facts, const Elf *elf, const ElfSymbols *table) {
  FOR_EACH_SECTION (section, elf) {
    const char *function = text_after(elf_section(elf, section.header.sh_info).name, ".text.");
    ElfRelocations relocations = elf_read_relocations(elf, section);
    FOR_EACH (each, relocations) {
      ElfSymbol target = elf_symbol(table, ELF64_R_SYM(each->r_info));
      if (function && target.type != STT_FUNC && target.other & CUBIN_SHARED)
        vec_push(facts,
                 (CallFact){FACT_SHARED_USE, name_of(function), .object = name_of(target.name)});
    }
    free(relocations.at);
  }
}

CallFacts calls_read(Bytes cubin) {
  CallFacts facts = {0};
  Elf elf;
  elf_open(&elf, cubin);
  ElfSymbols table = elf_symbols(&elf, SHT_SYMTAB);
  FOR_EACH_SYMBOL (symbol, &table, 1) {
    if (symbol.section && symbol.type == STT_FUNC)
      vec_push(&facts, (CallFact){FACT_FUNCTION, .subject = name_of(symbol.name)});
    else if (symbol.section && symbol.other & CUBIN_SHARED)
      vec_push(&facts, (CallFact){FACT_SHARED_SIZE, name_of(symbol.name), .size = symbol.size});
  }
  read_graph(&facts, elf_section_named(&elf, ".nv.callgraph").bytes, &table);
  read_shared_uses(&facts, &elf, &table);
  return facts;
}
