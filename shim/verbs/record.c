// A link's verdict as JSON.
#include "base/file.h"
#include "rewrite/rewrites.h"
#include "verbs/verbs.h"

#include <unistd.h>

// A link that fails in the real linker is the build's own business: configure scripts make many.
const OutcomeWords outcome_words[] = {
    [LINK_SOUND] = {"sound", "needs no repair", NULL, NULL},
    [LINK_REPAIRED] = {"repaired", "needs repair", "needed repair", "needed repair"},
    [LINK_UNREPAIRED] = {"unrepaired", "cannot be repaired, and links as it is",
                         "could not be repaired", "could not be repaired"},
    [LINK_REFUSED] = {"refused", "cannot be linked", "was refused", "were refused"},
    [LINK_FAILED] = {"failed", "cannot be linked", NULL, NULL},
};

json_object *record_make(const Link *link, const Verdict *verdict, const Strings *commands) {
  const Plan *plan = verdict->plan;
  json_object *root = json_object_new_object();
  put_text(root, "output", link->line.output);
  put_text(root, "directory", getpwd());
  put_text(root, "status", outcome_words[verdict->outcome].status);
  put_text(root, "toolkit", plan_used_toolkit(plan) ? plan_used_toolkit(plan)->root : NULL);
  json_object *repairs = put_array(root, "repairs"), *modules = put_array(root, "modules");
  FOR_EACH (repair, plan->repairs) {
    json_object *object = add_object(repairs);
    put_text(object, "action", repair->action);
    put_text(object, "symbol", repair->symbol ? text_demangle(repair->symbol) : NULL);
    put_text(object, "file", repair->file);
    put_text(object, "advice", repair->advice);
  }
  FOR_EACH (module, plan->device.modules) {
    json_object *object = add_object(modules);
    put_text(object, "file", module->input->name);
    put_text(object, "id", module->id);
    put_strings(object, "code", fatbin_form_names(&module->fatbin));
  }
  put_strings(root, "targets", archs_names(plan->device_link.targets));
  struct stat output = {0};
  bool has_output = verdict->outcome < LINK_REFUSED && stat(link->output, &output) == 0;
  put_number(root, "bytes", (uint64_t)output.st_size);
  put_number(root, "dead_bytes", has_output && link->goal == GOAL_FINAL ? trim_on_offer(plan) : 0);
  put_messages(root, "messages", verdict->messages);
  if (commands)
    put_strings(root, "commands", *commands);
  return root;
}

void record_save(const Link *link, const Verdict *verdict) {
  const char *folder = getenv(RECORDS_VARIABLE);
  if (!folder)
    return;
  char *path = path_join(folder, "link-XXXXXX");
  int descriptor = mkstemp(path);
  if (descriptor < 0 ||
      json_object_to_fd(descriptor, record_make(link, verdict, NULL), JSON_C_TO_STRING_PLAIN) != 0)
    fatal("cannot record the link for --check in %s", folder);
  close(descriptor);
}
