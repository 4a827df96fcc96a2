// --inspect: where will this run?
#include "verbs/verbs.h"

static Destination find_destination(const Settings *settings) {
  Destination destination = {settings->gpus, 0, settings->toolkit, settings->allowed};
  LocalGpus local = settings->gpus.count ? (LocalGpus){0} : gpus_ask();
  FOR_EACH (gpu, local.gpus) {
    archs_add(&destination.gpus, gpu->arch);
    destination.driver = local.driver;
  }
  return destination;
}

int verb_inspect(Strings paths, bool as_json) {
  if (!paths.count)
    fatal("--inspect needs a file or a folder, as in cudald --inspect ./app");
  Settings settings = settings_read();
  Destination destination = find_destination(&settings);
  Inspections all = {0};
  FOR_EACH (path, paths) {
    Inspections found = inspect(path, &destination);
    if (!found.count)
      note("nothing in %s has to do with CUDA", path);
    vec_append(&all, found);
  }
  (as_json ? inspections_print_json : inspections_print_text)(all, &destination);
  fflush(stdout);
  FOR_EACH (each, all)
    if (each->error)
      message_print(message_add(NULL, ERROR, "cannot read %s: %s", each->path, each->error));
  return ANY(each, all, each->error || each->stops.count);
}
