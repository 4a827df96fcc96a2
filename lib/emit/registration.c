// The object that holds the linked image, the data for routine.c, and the names that lead there:
//
//   .text             a jump to __cudald_register, under the name of each module's registrar
//   .nv_fatbin        the image
//   .nvFatBinSegment  its wrapper: {magic, 2, the image, the list of the modules' own fatbins}
//   .rodata           the number of modules
//   .bss              that list, which ends in NULL, and the callbacks
//   __nv_module_id    "def <id>" for each module, as in nvcc's device-link objects
//
// The driver falls back on the modules' PTX where the image has nothing for the GPU at hand.
#include "emit/registration.h"

#include "format/elf_writer.h"

__asm__(".pushsection .rodata\n"
        "routine_start: .incbin \"" ROUTINE_OBJECT "\"\n"
        "routine_end:\n"
        ".popsection");
extern const uint8_t routine_start[] __attribute__((visibility("hidden")));
extern const uint8_t routine_end[] __attribute__((visibility("hidden")));

Bytes registration_routine(void) {
  return (Bytes){routine_start, (uintptr_t)routine_end - (uintptr_t)routine_start};
}

static void add_ids(Writer *writer, Modules modules) {
  VEC(uint8_t) ids = {0};
  FOR_EACH (module, modules) {
    const char *entry = format("def %s", module->id);
    do
      vec_push(&ids, (uint8_t)*entry);
    while (*entry++);
  }
  writer_section(writer, MODULE_ID_SECTION, SHF_ALLOC, (Bytes){ids.at, ids.count});
}

// A hidden reference also hides the definition, so a library never takes another's wrapper for its
// own. A weak one does so without pulling a member that a loose object stands in for.
static void add_names(Writer *writer, Modules modules, const NameMap *pulled) {
  uint16_t text =
      writer_jump(writer, writer_refer(writer, "__cudald_register", STB_GLOBAL, STV_HIDDEN));
  FOR_EACH (module, modules) {
    bool pulls = name_map_get(pulled, module->wrapper) == module;
    writer_define(writer, name_text(module->registrar), STT_FUNC, text, 0);
    writer_refer(writer, name_text(module->wrapper), pulls ? STB_GLOBAL : STB_WEAK, STV_HIDDEN);
  }
}

void registration_write(const char *path, Modules modules, const NameMap *pulled, Bytes image) {
  const uint32_t wrapper[WRAPPER_SIZE / 4] = {WRAPPER_MAGIC, LINKED_VERSION};
  const uint64_t count = modules.count, list_size = (count + 1) * sizeof(uint64_t);

  Writer writer = {0};
  add_names(&writer, modules, pulled);
  add_ids(&writer, modules);
  uint16_t code = writer_section(&writer, IMAGE_SECTION, SHF_ALLOC, image);
  uint16_t data = writer_section(&writer, WRAPPER_SECTION, SHF_ALLOC | SHF_WRITE,
                                 (Bytes){(const uint8_t *)wrapper, sizeof wrapper});
  uint16_t constants =
      writer_section(&writer, ".rodata", SHF_ALLOC, (Bytes){(const uint8_t *)&count, sizeof count});
  uint16_t lists = writer_zeroed_section(&writer, ".bss", 2 * list_size);

  writer_define(&writer, "__cudald_wrapper", STT_OBJECT, data, 0);
  writer_define(&writer, "__cudald_module_count", STT_OBJECT, constants, 0);
  writer_define(&writer, "__cudald_callbacks", STT_OBJECT, lists, list_size);
  writer_pointer(&writer, data, WRAPPER_FATBIN,
                 writer_define(&writer, "__cudald_image", STT_OBJECT, code, 0));
  writer_pointer(&writer, data, WRAPPER_MODULES,
                 writer_define(&writer, "__cudald_modules", STT_OBJECT, lists, 0));
  writer_save(&writer, path);
}
