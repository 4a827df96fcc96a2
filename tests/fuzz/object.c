// ELF objects and shared libraries, their CUDA sections, and both compilers' LTO tables.
#include "base/file.h"
#include "fuzz.h"
#include "input/cuda.h"
#include "input/host_code.h"
#include "input/registered.h"

#include <sys/mman.h>
#include <unistd.h>

static const char *as_file(Bytes bytes) {
  static int descriptor;
  descriptor = descriptor ? descriptor : memfd_create("input", 0);
  require(ftruncate(descriptor, 0) == 0 &&
          pwrite(descriptor, bytes.data, bytes.size, 0) == (ssize_t)bytes.size);
  return format("/proc/self/fd/%d", descriptor);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Bytes bytes = {data, size};
  Input input = {.name = "input.o", .path = as_file(bytes), .size = size};
  input_identify(&input, bytes);
  if (input.kind != INPUT_OBJECT && input.kind != INPUT_SHARED)
    return 0;
  input_read_object(&input, bytes);
  if (!input.cuda || input.damage)
    return 0;
  FOR_EACH (module, shared_open_modules(&input))
    require(bytes_slice(bytes, module->fatbin.offset, module->fatbin.size).data);
  cuda_release(&input);
  cuda_is_only_device_link(&input);
  free(cuda_linked_cubins(&input).at);
  for (size_t i = 0; i < input.symbols.count && i < 4; i++) {
    cuda_has_entity(&input, input.symbols.at[i].name);
    host_may_be_device_stub(&input, input.symbols.at[i].name);
    host_lists_reference(&input, input.symbols.at[i].name);
    free(host_uses_beyond_registration(&input, (Names){&input.symbols.at[i].name, 1, 1}).at);
    host_calls(&input, input.symbols.at[i].name);
  }
  free(host_device_stubs(&input).at);
  FOR_EACH (module, input.cuda->modules)
    require(module->fatbin.damage ||
            bytes_slice(bytes, module->fatbin.offset, module->fatbin.size).data);
  return 0;
}
