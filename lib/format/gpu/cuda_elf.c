// A CUDA object is an ordinary ELF object with a fatbin in one of its sections, and a constructor
// that registers the fatbin with the CUDA runtime before main. There are three kinds:
//
// - A whole program (nvcc -c) has finished GPU code in .nv_fatbin, and registers it by itself.
// - A module (nvcc -dc) has relocatable GPU code in __nv_relfatbin, and an id. It defines
//   __fatbinwrap<id>, and its constructor calls __cudaRegisterLinkedBinary<id>.
// - A device-link object (nvcc -dlink) has the linked image of some modules in .nv_fatbin. It is
//   said to cover them, and it alone defines their __cudaRegisterLinkedBinary<id>, or registrar.
//
// After `ld -r`, one file can be all three.
#include "format/gpu/cuda_elf.h"

#include "format/gpu/offload.h"

bool cuda_owns_section(const char *name) {
  return text_equal(name, MODULE_SECTION) || text_equal(name, IMAGE_SECTION) ||
         text_equal(name, WRAPPER_SECTION) || text_equal(name, OFFLOAD_SECTION);
}

Name wrapper_of(const char *id) {
  return name_of(concat(WRAPPER_PREFIX, id, NULL));
}

Name registrar_of(const char *id) {
  return name_of(concat(REGISTER_PREFIX, id, NULL));
}

static void read_ids(Bytes section, ModuleIds *ids) {
  ids->is_present = true;
  for (size_t at = 0; at < section.size; at += strlen(bytes_string(section, at)) + 1) {
    const char *id = bytes_string(section, at), *covered = text_after(id, "def ");
    if (covered)
      vec_push(&ids->covered, xstrdup(covered));
    else if (*id && !text_equal(id, "__NV_MODULE_ID"))
      vec_push(&ids->held, xstrdup(id));
  }
}

// Under --unique, an output has one such section for each input.
ModuleIds cuda_read_ids(const Elf *elf) {
  ModuleIds ids = {0};
  FOR_EACH_SECTION (section, elf)
    if (text_equal(section.name, MODULE_ID_SECTION))
      read_ids(section.bytes, &ids);
  return ids;
}
