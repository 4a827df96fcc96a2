// The object has the code of startup/routine.c, and of startup/walker.c if a module needs that. To
// those it adds:
//
//   .text             for each image, a jump to __cudald_register with the image's number, under
//                     the name of each of its modules' registrars, which is hidden unless a shared
//                     library calls it
//   .nv_fatbin        the images
//   .nvFatBinSegment  their wrappers: {magic, 2, the image, the list of its modules' own fatbins}
//   .rodata           the numbers of modules and of images
//   .bss              those lists, each ending in NULL; as many callbacks; each image's state
//   __nv_module_id    "def <id>" for each module, as in nvcc's device-link objects
//
// Only the registrars are global, and each is named after its module. So the objects of any number
// of device links can be in one program.
//
// An object for any linker has three things more:
//
// - Pointers to its modules' wrappers, as nvcc's has. They take the modules out of their archives,
//   and fail a link that lacks one, in which nothing would ever be registered. They are the first
//   values of the callbacks, so that no linker drops them as unused, and .bss becomes .data.
// - A private copy of libcudadevrt's object, if that is among the modules. There is only one in
//   the library, and it could report to only one device link.
// - A receipt; see format/gpu/receipt.h.
//
// The driver falls back on the modules' PTX where an image has nothing for the GPU at hand.
#include "emit/device/registration.h"

#include "base/file.h"
#include "base/message.h"
#include "emit/device/startup.h"
#include "format/elf_absorb.h"
#include "format/elf_writer.h"
#include "format/gpu/receipt.h"

typedef VEC(uint8_t) Buffer;

enum { POINTER_SIZE = 8, STATE_SIZE = 16, IMAGE_ALIGNMENT = 8 };

static uint16_t add_section(Writer *writer, const char *name, uint64_t flags, Buffer buffer) {
  return writer_section(writer, name, SHF_ALLOC | flags, (Bytes){buffer.at, buffer.count});
}

static bool is_private(const DeviceRequest *request, const Module *module) {
  return request->recipient != FOR_THIS_LINK && module->is_runtime &&
         family_of_input(module->input);
}

// Those that have a registrar and an id for others to see, in the order of the images.
static Modules public_modules(const DeviceRequest *request, Images images) {
  Modules modules = {0};
  FOR_EACH (image, images)
    vec_append(&modules,
               FILTER(each, image->modules, each->calls_registrar && !is_private(request, each)));
  return modules;
}

// After -r, the modules' own ids are in the same object. nvlink would fail on one list of both
// kinds. It reads only the first section of the name, and then leaves the object alone.
static void add_ids(Writer *writer, Modules modules, Recipient recipient) {
  Buffer ids = {0};
  FOR_EACH (module, modules) {
    const char *entry = format("def %s", module->id);
    vec_extend(&ids, entry, strlen(entry) + 1);
  }
  if (recipient == FOR_ANY_LINK_HIDDEN && modules.count)
    writer_lone_section(writer, MODULE_ID_SECTION, SHF_ALLOC, (Bytes){ids.at, ids.count},
                        writer_find_symbol(writer, name_text(modules.at[0]->registrar)));
  else
    add_section(writer, MODULE_ID_SECTION, 0, ids);
}

// A hidden reference also hides the definition, so a library never takes another's wrapper for its
// own. A weak one does so without pulling a member that a loose object stands in for.
static void name_wrapper(Writer *writer, const Module *module, const DeviceRequest *request) {
  uint8_t binding = request_pulls(request, module) ? STB_GLOBAL : STB_WEAK;
  writer_refer(writer, name_text(module->wrapper), binding, STV_HIDDEN);
}

// Returns how many calls the image's registrars will get. `libraries` has, by wrapper, the number
// that shared libraries will make.
static uint64_t add_registrars(Writer *writer, Modules modules, uint64_t jump,
                               const DeviceRequest *request, const NameMap *libraries) {
  bool has_walker = ANY(module, modules, !module->calls_registrar);
  if (has_walker)
    writer_define(writer, REGISTER_PREFIX WALKER_ID, STT_FUNC, writer->text, jump);
  uint64_t calls = has_walker;
  FOR_EACH (module, modules) {
    if (!module->calls_registrar)
      continue;
    uint32_t registrar =
        writer_define(writer, name_text(module->registrar), STT_FUNC, writer->text, jump);
    const uint64_t *from_libraries = name_map_get(libraries, module->wrapper);
    if (from_libraries)
      writer_export(writer, registrar);
    if (request->recipient == FOR_ANY_LINK)
      writer_protect(writer, registrar);
    if (request->recipient == FOR_THIS_LINK && module->is_in_output)
      name_wrapper(writer, module, request);
    calls += module->is_in_output + (from_libraries ? *from_libraries : 0);
  }
  return calls;
}

static Numbers add_names(Writer *writer, Images images, const DeviceRequest *request) {
  NameMap libraries = {0};
  FOR_EACH (module, request->library_modules)
    ++*(uint64_t *)name_map_obtain(&libraries, module->wrapper, sizeof(uint64_t));
  Numbers calls = {0};
  uint32_t routine = writer_refer(writer, "__cudald_register", STB_GLOBAL, STV_HIDDEN);
  for (uint32_t number = 0; number < images.count; number++) {
    uint64_t jump = writer_jump(writer, routine, &number);
    vec_push(&calls, add_registrars(writer, images.at[number].modules, jump, request, &libraries));
  }
  return calls;
}

static size_t padded_size(const Image *image) {
  return image->bytes.size + -image->bytes.size % IMAGE_ALIGNMENT;
}

static void add_startup_code(Writer *writer, Startup startup, const char *cc) {
  if (!writer_absorb(writer, startup_object(startup, cc)))
    fatal("the registration code was not compiled to an ordinary object for %s",
          cpu_name(cpu->machine));
}

static void point_to_wrappers(Writer *writer, Modules modules, uint16_t section, uint64_t offset) {
  FOR_EACH (module, modules) {
    uint32_t wrapper = writer_refer(writer, name_text(module->wrapper), STB_GLOBAL, STV_DEFAULT);
    writer_pointer(writer, section, offset, wrapper, 0);
    offset += POINTER_SIZE;
  }
}

static void add_receipt(Writer *writer, Modules modules) {
  Numbers receipt = {0};
  FOR_EACH (module, modules) {
    Mapping mapping = input_map(module->input);
    receipt_add(&receipt, module->id, &module->fatbin, mapping.bytes);
    file_unmap(mapping.file);
  }
  writer_section(writer, RECEIPT_SECTION, SHF_EXCLUDE,
                 (Bytes){(const uint8_t *)receipt.at, receipt.count * sizeof *receipt.at});
}

static void add_private_copy(Writer *writer, const Module *module) {
  Mapping mapping = input_map(module->input);
  if (!writer_absorb_privately(writer, mapping.bytes,
                               MODULE_SECTION " " MODULE_ID_SECTION " " WRAPPER_SECTION
                                              " " HOST_REFERENCE_SECTIONS))
    fatal("cannot make a copy of %s", module->input->name);
  file_unmap(mapping.file);
  writer_localize(writer, name_text(module->registrar));
}

void registration_write(const char *path, const DeviceLink *link, Images images) {
  if (!images.count) {
    writer_save(&(Writer){0}, path);
    return;
  }
  const DeviceRequest *request = link->request;
  Modules modules = public_modules(request, images);
  static const uint32_t wrapper[WRAPPER_SIZE / 4] = {WRAPPER_MAGIC, LINKED_VERSION};
  Writer writer = {0};
  Numbers calls = add_names(&writer, images, request);
  uint64_t counts[] = {0, images.count};
  Buffer code = {0}, wrappers = {0};
  FOR_EACH (image, images) {
    counts[0] += calls.at[image - images.at];
    vec_extend(&wrappers, wrapper, sizeof wrapper);
    vec_extend(&code, image->bytes.data, image->bytes.size);
    while (code.count % IMAGE_ALIGNMENT)
      vec_push(&code, 0);
  }
  uint64_t lists_size = (counts[0] + images.count) * POINTER_SIZE;

  add_ids(&writer, modules, request->recipient);
  uint16_t fatbins = add_section(&writer, IMAGE_SECTION, 0, code);
  uint16_t data = add_section(&writer, WRAPPER_SECTION, SHF_WRITE, wrappers);
  uint16_t constants = writer_section(&writer, ".rodata", SHF_ALLOC,
                                      (Bytes){(const uint8_t *)counts, sizeof counts});
  size_t zeros_size = 2 * lists_size + images.count * STATE_SIZE;
  uint16_t zeros;
  if (request->recipient == FOR_THIS_LINK) {
    zeros = writer_zeroed_section(&writer, ".bss", zeros_size);
  } else {
    zeros = writer_section(&writer, ".data", SHF_ALLOC | SHF_WRITE,
                           (Bytes){xcalloc(zeros_size, 1), zeros_size});
    point_to_wrappers(&writer, modules, zeros, lists_size);
    add_receipt(&writer, modules);
  }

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
    list_at += (calls.at[image - images.at] + 1) * POINTER_SIZE;
  }

  FOR_EACH (module, FILTER(each, request->modules, is_private(request, each)))
    add_private_copy(&writer, module);
  add_startup_code(&writer, startup_routine(), request->options.cc);
  if (ANY(module, request->modules, !module->calls_registrar))
    add_startup_code(&writer, startup_walker(), request->options.cc);
  writer_localize(&writer, "__cudald_* " REGISTER_PREFIX WALKER_ID " " WRAPPER_PREFIX WALKER_ID);
  writer_save(&writer, path);
  free(code.at);
}
