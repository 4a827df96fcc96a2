// The thin archive that stands for another archive.
#include "format/thin.h"
#include "fuzz.h"

static MemberPlace keep_every_other(MemberPlace place, void *context) {
  unsigned *count = context;
  return ++*count % 2 ? place : (MemberPlace){0};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  unsigned count = 0;
  if (thin_can_stand_for((Bytes){data, size}))
    thin_write("/dev/null", (Bytes){data, size}, "lib/libfuzz.a", keep_every_other, &count);
  return 0;
}
