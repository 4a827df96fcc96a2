// The readers and writers behind --slim. An entry that is written must read back as the same code.
#include "format/cargo/audit.h"
#include "format/gpu/serve.h"
#include "format/gpu/writer.h"
#include "fuzz.h"

static const Arch gpu = {.number = 90};

// Cuts the code for other GPUs, and compresses the first entry that stays.
static Splices changes_to(const Stowed *stowed, Packing packing) {
  const Fatbin *fatbin = &stowed->fatbin;
  Splices changes = fatbin_removals(
      fatbin, MAP_IF(Codes, code, fatbin->codes, !code_is_chosen(fatbin, code, gpu, 0), code));
  const Code *code = fatbin_choice(fatbin, gpu, 0);
  if (!code || code->unpacked_size > 1 << 20)
    return changes;
  Bytes unpacked = fatbin_unpack(stowed->bytes, code);
  if (unpacked.data && code_can_be_repacked(code, unpacked)) {
    Bytes entry = entry_write(stowed->bytes, code, unpacked, packing, 1);
    Splice splice = {code->entry_offset, code->entry_size, rope_of(entry)};
    Stowed written = {.bytes = rope_flatten(fatbin_write(stowed->bytes, (Splices){&splice, 1, 1}))};
    require(fatbin_parse(&written.fatbin, written.bytes));
    Bytes again = fatbin_unpack(written.bytes, fatbin_choice(&written.fatbin, gpu, 0));
    require(again.size >= unpacked.size && memcmp(again.data, unpacked.data, unpacked.size) == 0);
    free((void *)again.data);
    free((void *)written.bytes.data);
    vec_push(&changes, splice);
  }
  free((void *)unpacked.data);
  return changes;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Cargo cargo = cargo_read((Bytes){data, size});
  FOR_EACH (stowed, cargo_fatbins(&cargo))
    if (!cargo.obstacle && !stowed->is_pinned)
      stowed->replacement = fatbin_write(stowed->bytes, changes_to(stowed, (Packing)(size % 3)));
  Rewritten rewritten = cargo_rewrite(&cargo);
  require(!rewritten.obstacle == (rewritten.bytes.count > 0));
  if (!rewritten.obstacle) {
    Bytes bytes = rope_flatten(rewritten.bytes);
    cargo_audit(&cargo, bytes, (AuditScope){{(Arch *)&gpu, 1, 1}, .jobs = 1});
    free((void *)bytes.data);
  }
  cargo_free(&cargo);
  return 0;
}
