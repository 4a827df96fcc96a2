// nvcc runs its own nvlink before it calls any linker. If that fails within a build, no cudald is
// ever called, so the cause has to be looked for afterwards, in the files that the build has left.
#include "base/file.h"
#include "toolkit/discover.h"
#include "verbs/verbs.h"

enum { MOST_ENTRIES = 20000, MOST_OBJECTS = 500 };

static Inputs find_modules(void) {
  Inputs objects = {0};
  FOR_EACH (path, path_walk(".", MOST_ENTRIES)) {
    Input *file = text_matches(path, "*.o *.a") ? input_open(path + strlen("./")) : NULL;
    if (file && objects.count < MOST_OBJECTS)
      vec_append(&objects, input_parts(file));
  }
  return FILTER(object, objects, cuda_modules(object).count && !family_of_input(object));
}

void old_nvcc_explain(void) {
  const char *nvcc = tool_find_to_ask("nvcc");
  Toolkit *toolkit = nvcc ? toolkit_of_nvcc(nvcc) : NULL;
  if (!toolkit)
    return;
  Inputs newer = FILTER(each, find_modules(),
                        toolkit_release(toolkit) && cuda_release(each) > toolkit_release(toolkit));
  if (!newer.count)
    return;
  Release newest = 0;
  FOR_EACH (object, newer)
    newest = cuda_release(object) > newest ? cuda_release(object) : newest;
  Message *message = message_add(NULL, NOTE, "the objects are newer than the nvcc on PATH");
  message_line(message, "CUDA %s compiled %s", release_name(newest),
               strings_summary(inputs_names(newer)));
  message_line(message, "%s is CUDA %s, and its nvlink is too old to link them", nvcc,
               release_name(toolkit_release(toolkit)));
  message_line(message, "fix: put the nvcc of CUDA %s or later first on PATH, or recompile",
               release_name(newest));
  message_print(message);
}
