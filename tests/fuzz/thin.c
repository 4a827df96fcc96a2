// The copying of a thin archive under new names.
#include "format/ar.h"
#include "fuzz.h"

#include <ar.h>

static const char *same_name(const char *name, void *context) {
  (void)context;
  return name;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size >= SARMAG)
    ar_write_thin("/dev/null", (Bytes){data, size}, same_name, NULL);
  return 0;
}
