// The container, both kinds of compression, and the cubins and PTX inside.
#include "format/gpu/image.h"
#include "format/gpu/ptx.h"
#include "format/gpu/serve.h"
#include "format/gpu/ties.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Bytes bytes = {data, size};
  Fatbin fatbin = {0};
  if (!fatbin_parse(&fatbin, bytes))
    return 0;
  FOR_EACH (code, fatbin.codes) {
    require(bytes_slice(bytes, code->offset, code->size).data);
    Bytes unpacked = fatbin_unpack(bytes, code);
    require(!unpacked.data || unpacked.size == code->full_size);
    require(code_stored_size(code) <= code->size);
    Symbols symbols = {0};
    code_read_symbols(code->kind, unpacked, &symbols);
    Ties ties = {0};
    ties_read(&ties, unpacked, code->arch);
    ptx_scan_deliver(ptx_scan(unpacked), code->arch, &symbols, &ties);
    free(ties.bodies.at);
    free(ptx_read_uses(unpacked).at);
    Names kernels = {0};
    code_read_kernels(code->kind, unpacked, 2, &kernels);
    require(kernels.count <= 2);
    free(kernels.at);
    code_release(code, bytes);
    require(code_serves(code, code->arch, 0));
    free((void *)unpacked.data);
    free(symbols.at);
  }
  FOR_EACH (cubin, image_read(bytes))
    require(cubin_includes(cubin, cubin));
  return 0;
}
