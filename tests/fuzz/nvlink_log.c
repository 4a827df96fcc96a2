// nvlink's messages.
#include "device/nvlink_log.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Input input = {.name = "libk.a(fill.o)"};
  Module module = {.input = &input}, *list = &module;
  NvlinkLog log = nvlink_log_parse(bytes_to_string((Bytes){data, size}), (Modules){&list, 1, 1});
  FOR_EACH (reference, log.undefined)
    require(!reference->caller || reference->caller == &module);
  release_find((Bytes){data, size});
  return 0;
}
