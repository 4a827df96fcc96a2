// For each function there is a stub and a slot, as startup/opener.c describes them.
#include "emit/lazy.h"

#include "emit/device/startup.h"
#include "format/elf_absorb.h"
#include "target/cpu.h"

#define ENTRY "__cudald_lazy_enter"

typedef struct {
  uint64_t target, library, function;
  int32_t no_library, no_function;
} Slot;

// Sections, each with a symbol at its start.
typedef struct {
  uint16_t index;
  uint32_t symbol;
} Area;

static Area add_area(Writer *writer, const char *section, uint64_t flags, const char *symbol) {
  uint16_t index = writer_section(writer, section, SHF_ALLOC | flags, (Bytes){0});
  return (Area){index, writer_define(writer, symbol, STT_NOTYPE, index, 0)};
}

static uint64_t add_text(Writer *writer, Area area, const char *text) {
  return writer_extend(writer, area.index, (Bytes){(const uint8_t *)text, strlen(text) + 1}, 1);
}

static void add_stub(Writer *writer, Area code, const char *name, Area slots, uint64_t slot) {
  uint64_t start = writer_extend(writer, code.index, cpu->slot_jump, 4);
  writer_define(writer, name, STT_FUNC, code.index, start);
  for (const Field *field = cpu->slot_fields; field < cpu->slot_fields + COUNT_OF(cpu->slot_fields);
       field++)
    if (field->relocation)
      vec_push(&writer->sections.at[code.index - 1].relocations,
               (Elf64_Rela){start + field->offset, ELF64_R_INFO(slots.symbol, field->relocation),
                            field->addend + (int64_t)slot});
}

void lazy_write(const char *path, LazyLibraries libraries, const char *cc) {
  Writer writer = {0};
  if (!writer_absorb(&writer, startup_object(startup_opener(), cc)))
    fatal("the code that opens libraries was not compiled to an ordinary object for %s",
          cpu_name(cpu->machine));
  Area code = add_area(&writer, ".text.cudald", SHF_EXECINSTR, "__cudald_lazy_stubs");
  Area slots = add_area(&writer, ".data.cudald", SHF_WRITE, "__cudald_lazy_slots");
  Area names = add_area(&writer, ".rodata.cudald", 0, "__cudald_lazy_names");
  Area sonames = add_area(&writer, LAZY_SECTION, 0, "__cudald_lazy_sonames");
  uint32_t entry = writer_find_symbol(&writer, ENTRY);
  FOR_EACH (library, libraries) {
    uint64_t soname = library->functions.count ? add_text(&writer, sonames, library->soname) : 0;
    Slot blank = {.no_library = library->statuses->no_library,
                  .no_function = library->statuses->no_function};
    FOR_EACH (name, library->functions) {
      uint64_t slot =
          writer_extend(&writer, slots.index, (Bytes){(const uint8_t *)&blank, sizeof blank},
                        sizeof blank.target);
      writer_pointer(&writer, slots.index, slot + offsetof(Slot, target), entry, 0);
      writer_pointer(&writer, slots.index, slot + offsetof(Slot, library), sonames.symbol, soname);
      writer_pointer(&writer, slots.index, slot + offsetof(Slot, function), names.symbol,
                     add_text(&writer, names, name_text(name)));
      add_stub(&writer, code, name_text(name), slots, slot);
    }
  }
  writer_localize(&writer, "__cudald_lazy_*");
  writer_save(&writer, path);
}

Strings lazy_commands(Recipe *recipe, LazyLibraries libraries) {
  const char *source = recipe_new_file(recipe, "opener.c"),
             *opener = recipe_new_file(recipe, "opener.o");
  recipe_write(recipe, startup_opener().source, source);
  Strings command = recipe_startup_compiler(), lines = {0};
  vec_append(&command, STRINGS("-c", source, "-o", opener));
  recipe_add(recipe, command);
  FOR_EACH (library, libraries) {
    vec_push(&lines, format(".section " LAZY_SECTION ", \"a\"; 1: .string %s",
                            assembly_string(library->soname)));
    FOR_EACH (function, library->functions) {
      const char *name = assembly_string(name_text(function));
      vec_push(&lines, format(".section .rodata; 2: .string %s; .data; .balign 8; 3: .quad " ENTRY
                              ", 1b, 2b; .long %d, %d",
                              name, library->statuses->no_library, library->statuses->no_function));
      vec_push(&lines, format(".text; .globl %s; .hidden %s; .type %s, %%function; %s: %s", name,
                              name, name, name, text_replace(cpu->slot_jump_assembly, "@", "3b")));
    }
  }
  return STRINGS(recipe_assemble(recipe, "lazy.o", lines), opener);
}
