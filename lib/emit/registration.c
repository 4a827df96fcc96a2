// The object that holds the linked images, the data for startup/routine.c, and the names that lead
// there:
//
//   .text             for each image, a jump to __cudald_register with the image's number, under
//                     the name of each of its modules' registrars
//   .nv_fatbin        the images
//   .nvFatBinSegment  their wrappers: {magic, 2, the image, the list of its modules' own fatbins}
//   .rodata           the numbers of modules and of images
//   .bss              those lists, each ending in NULL; as many callbacks; each image's state
//   __nv_module_id    "def <id>" for each module, as in nvcc's device-link objects
//
// The driver falls back on the modules' PTX where an image has nothing for the GPU at hand.
#include "emit/registration.h"

#include "format/elf_writer.h"

typedef VEC(uint8_t) Buffer;

enum { POINTER_SIZE = 8, STATE_SIZE = 16, IMAGE_ALIGNMENT = 8 };

static uint16_t add_section(Writer *writer, const char *name, uint64_t flags, Buffer buffer) {
  return writer_section(writer, name, SHF_ALLOC | flags, (Bytes){buffer.at, buffer.count});
}

static void add_ids(Writer *writer, Images images) {
  Buffer ids = {0};
  FOR_EACH (image, images) {
    FOR_EACH (module, image->modules) {
      const char *entry = format("def %s", module->id);
      vec_extend(&ids, entry, strlen(entry) + 1);
    }
  }
  add_section(writer, MODULE_ID_SECTION, 0, ids);
}

// A hidden reference also hides the definition, so a library never takes another's wrapper for its
// own. A weak one does so without pulling a member that a loose object stands in for.
static void add_names(Writer *writer, Images images, const NameMap *pulled) {
  uint32_t routine = writer_refer(writer, "__cudald_register", STB_GLOBAL, STV_HIDDEN);
  for (uint32_t number = 0; number < images.count; number++) {
    uint64_t offset = writer_jump(writer, routine, &number);
    FOR_EACH (module, images.at[number].modules) {
      bool pulls = name_map_get(pulled, module->wrapper) == module;
      writer_define(writer, name_text(module->registrar), STT_FUNC, writer->text, offset);
      writer_refer(writer, name_text(module->wrapper), pulls ? STB_GLOBAL : STB_WEAK, STV_HIDDEN);
    }
  }
}

static size_t padded_size(const Image *image) {
  return image->bytes.size + -image->bytes.size % IMAGE_ALIGNMENT;
}

void registration_write(const char *path, Images images, const NameMap *pulled) {
  static const uint32_t wrapper[WRAPPER_SIZE / 4] = {WRAPPER_MAGIC, LINKED_VERSION};
  uint64_t counts[] = {0, images.count};
  Buffer code = {0}, wrappers = {0};
  FOR_EACH (image, images) {
    counts[0] += image->modules.count;
    vec_extend(&wrappers, wrapper, sizeof wrapper);
    vec_extend(&code, image->bytes.data, image->bytes.size);
    while (code.count % IMAGE_ALIGNMENT)
      vec_push(&code, 0);
  }
  uint64_t lists_size = (counts[0] + images.count) * POINTER_SIZE;

  Writer writer = {0};
  add_names(&writer, images, pulled);
  add_ids(&writer, images);
  uint16_t fatbins = add_section(&writer, IMAGE_SECTION, 0, code);
  uint16_t data = add_section(&writer, WRAPPER_SECTION, SHF_WRITE, wrappers);
  uint16_t constants = writer_section(&writer, ".rodata", SHF_ALLOC,
                                      (Bytes){(const uint8_t *)counts, sizeof counts});
  uint16_t zeros =
      writer_zeroed_section(&writer, ".bss", 2 * lists_size + images.count * STATE_SIZE);

  writer_define(&writer, "__cudald_wrappers", STT_OBJECT, data, 0);
  writer_define(&writer, "__cudald_counts", STT_OBJECT, constants, 0);
  writer_define(&writer, "__cudald_callbacks", STT_OBJECT, zeros, lists_size);
  writer_define(&writer, "__cudald_states", STT_OBJECT, zeros, 2 * lists_size);
  uint32_t first_image = writer_define(&writer, "__cudald_images", STT_OBJECT, fatbins, 0);
  uint32_t first_list = writer_define(&writer, "__cudald_modules", STT_OBJECT, zeros, 0);
  uint64_t at = 0, image_at = 0, list_at = 0;
  FOR_EACH (image, images) {
    writer_pointer(&writer, data, at + WRAPPER_FATBIN, first_image, image_at);
    writer_pointer(&writer, data, at + WRAPPER_MODULES, first_list, list_at);
    at += WRAPPER_SIZE;
    image_at += padded_size(image);
    list_at += (image->modules.count + 1) * POINTER_SIZE;
  }
  writer_save(&writer, path);
  free(code.at);
}
