// Which release of CUDA made an input's code. A cubin must be unpacked to show that.
#include "base/file.h"
#include "base/parallel.h"
#include "input/cuda.h"

// One compiler made all the forms in a fatbin, so the first that shows its very release will do.
static Release newer_release(Release release, const Fatbin *fatbin, Bytes object) {
  Bytes bytes = bytes_slice(object, fatbin->offset, fatbin->size);
  FOR_EACH (code, fatbin->codes) {
    Release shown = code_release(code, bytes);
    release = shown > release ? shown : release;
    if (shown && code->kind != CODE_LTO)
      break;
  }
  return release;
}

static Release read_release(const Input *input) {
  Release release = 0;
  Mapping mapping = input_map(input);
  FOR_EACH (module, input->kind == INPUT_OBJECT ? input->cuda->modules : input->cuda->open_modules)
    release = newer_release(release, &module->fatbin, mapping.bytes);
  FOR_EACH (fatbin, input->cuda->programs)
    release = newer_release(release, fatbin, mapping.bytes);
  FOR_EACH (fatbin, input->cuda->images)
    release = newer_release(release, fatbin, mapping.bytes);
  file_unmap(mapping.file);
  return release;
}

Release cuda_release(const Input *input) {
  if (input->cuda && !input->cuda->release)
    input->cuda->release = read_release(input);
  return input->cuda ? input->cuda->release : 0;
}

typedef struct {
  const Input *input;
  Release release;
} Dating;

static void date_one(void *datings, size_t piece) {
  Dating *dating = (Dating *)datings + piece;
  dating->release = read_release(dating->input);
}

void cuda_read_releases(Inputs inputs, size_t jobs) {
  typedef VEC(Dating) Datings;
  Datings datings =
      MAP_IF(Datings, each, inputs, each->cuda && !each->cuda->release, (Dating){.input = each});
  uint64_t bytes = 0;
  FOR_EACH (dating, datings)
    bytes += dating->input->cuda->size;
  parallel_run((Work){datings.count, bytes, date_one, .context = datings.at}, jobs);
  FOR_EACH (dating, datings)
    dating->input->cuda->release = dating->release;
  free(datings.at);
}
