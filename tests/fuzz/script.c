#include "format/script.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Script script = script_parse((Bytes){data, size});
  size_t accounted_for = script.text_after.size;
  FOR_EACH (input, script.inputs) {
    require(strlen(input->name) <= size && input->group <= size);
    accounted_for += input->text_before.size + input->text.size;
  }
  require(accounted_for == size);
  return 0;
}
