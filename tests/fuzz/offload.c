// clang's containers, and the cubins and bitcode inside.
#include "format/gpu/offload.h"
#include "format/gpu/code.h"
#include "format/gpu/serve.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Bytes section = {data, size};
  Fatbin all = offload_read(section);
  require(!all.damage || !all.codes.count);
  size_t parted = 0;
  Fatbins sources = offload_part_sources(&all, section);
  FOR_EACH (source, sources) {
    parted += source->codes.count;
    free(source->codes.at);
  }
  require(parted == all.codes.count);
  FOR_EACH (code, all.codes) {
    require(bytes_slice(section, code->offset, code->size).size);
    require(code_serves(code, code->arch, 0));
    code_release(code, section);
  }
  free(sources.at);
  free(all.codes.at);
  return 0;
}
