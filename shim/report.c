// A link's account of itself: as text or JSON for --explain, and as a record for --check.
#include "base/file.h"
#include "driver_line.h"
#include "line/response.h"
#include "shim.h"

#include <json-c/json.h>
#include <unistd.h>

static const char *const outcomes[] = {"sound", "repaired", "unrepaired", "refused", "failed"};

static void put_text(json_object *object, const char *key, const char *text) {
  json_object_object_add(object, key, text ? json_object_new_string(text) : NULL);
}

static json_object *put_array(json_object *object, const char *key) {
  json_object *array = json_object_new_array();
  json_object_object_add(object, key, array);
  return array;
}

static void put_strings(json_object *object, const char *key, Strings strings) {
  json_object *array = put_array(object, key);
  FOR_EACH (text, strings)
    json_object_array_add(array, json_object_new_string(text));
}

static json_object *add_object(json_object *array) {
  json_object *object = json_object_new_object();
  json_object_array_add(array, object);
  return object;
}

static json_object *to_json(const Link *link, const Verdict *verdict) {
  const Plan *plan = verdict->plan;
  json_object *root = json_object_new_object();
  put_text(root, "output", link->line.output);
  put_text(root, "directory", getpwd());
  put_text(root, "status", outcomes[verdict->outcome]);
  put_text(root, "toolkit", plan->memo->catalog ? plan->memo->catalog->toolkit->root : NULL);
  json_object *repairs = put_array(root, "repairs"), *modules = put_array(root, "modules");
  FOR_EACH (repair, plan->repairs) {
    json_object *object = add_object(repairs);
    put_text(object, "action", repair->action);
    put_text(object, "symbol", repair->symbol ? text_demangle(repair->symbol) : NULL);
    put_text(object, "file", repair->file);
    put_text(object, "advice", repair->advice);
  }
  FOR_EACH (module, plan->modules) {
    json_object *object = add_object(modules);
    put_text(object, "file", module->input->name);
    put_text(object, "id", module->id);
    put_strings(object, "code", text_split(module_forms(module), ", "));
  }
  put_strings(root, "targets", plan_target_names(plan));
  json_object *messages = put_array(root, "messages");
  FOR_EACH (message, verdict->messages) {
    json_object *object = add_object(messages);
    put_text(object, "severity", message_severity_name(message->severity));
    put_text(object, "title", message->title);
    put_strings(object, "lines", message->lines);
  }
  return root;
}

void check_record(const Link *link, const Verdict *verdict) {
  const char *folder = getenv(RECORDS_VARIABLE);
  if (!folder)
    return;
  char *path = path_join(folder, "link-XXXXXX");
  int descriptor = mkstemp(path);
  if (descriptor < 0 || json_object_to_fd(descriptor, to_json(link, verdict), JSON_STYLE) != 0)
    fatal("cannot record the link for --check in %s", folder);
  close(descriptor);
}

// All but the commands is a comment, so the whole can be given to a shell.
static void comment(const char *text) {
  printf("#%s%s\n", *text ? " " : "", text_printable(text));
}

static void explain_device_link(const Plan *plan) {
  comment("");
  comment("Modules:");
  FOR_EACH (module, plan->modules)
    comment(format("  %s (%s)", module->input->name, module_forms(module)));
  comment(format("Targets: %s", strings_join(plan_target_names(plan), ", ")));
  comment(plan->keeps_kernels_for ? format("All kernels are kept: %s.", plan->keeps_kernels_for)
                                  : "Kernels that nothing launches are dropped.");
  FOR_EACH (module, plan->modules)
    if (!module->input->archive && module->input->name != module->input->path)
      comment(format("Compile %s with -dc first: the commands name its temporary object.",
                     module->input->name));
}

static void explain_as_text(const Link *link, const Verdict *verdict, Strings commands) {
  static const char *const verdicts[] = {"needs no repair", "needs repair",
                                         "cannot be repaired, and links as it is",
                                         "cannot be linked", "cannot be linked"};
  const Plan *plan = verdict->plan;
  comment(format("%s %s.", link->line.output, verdicts[verdict->outcome]));
  if (plan->memo->catalog && plan->repairs.count)
    comment(format("The toolkit is %s: %s.", toolkit_title(plan->memo->catalog->toolkit),
                   plan->memo->catalog->toolkit->reason));
  if (plan->repairs.count) {
    comment("");
    comment("Repairs:");
  }
  FOR_EACH (repair, plan->repairs)
    comment(format("  %s", repair_describe(repair)));
  if (plan->targets.count)
    explain_device_link(plan);
  if (commands.count) {
    comment("");
    comment("The same without cudald:");
  }
  FOR_EACH (command, commands)
    puts(command);
  fflush(stdout);
  messages_print(verdict->messages);
}

static Strings link_plain_commands(const Link *link, const Verdict *verdict) {
  Strings commands = {0};
  Line line = verdict->plan->repairs.count ? emit_commands(verdict->plan, &commands) : link->line;
  const char *origin = getenv(ORIGIN_VARIABLE);
  Strings command = origin ? response_expand_for_driver(STRINGS(origin)).words
                           : STRINGS(link->linker.path ? link->linker.path : "ld");
  if (!origin)
    vec_append(&command, line_words(&line));
  else if (verdict->plan->repairs.count)
    command = driver_line_rewrite(command, &link->line, &line);
  vec_push(&commands, strings_command(command));
  return commands;
}

void verb_explain(const Link *link, const Verdict *verdict) {
  bool has_failed = verdict->outcome >= LINK_REFUSED;
  if (has_failed && verdict->shown)
    fputs(files_rename(process_output(verdict->shown), &link->made_files), stderr);
  Strings commands = has_failed ? (Strings){0} : link_plain_commands(link, verdict);
  if (text_equal(getenv(EXPLAIN_VARIABLE), "text")) {
    explain_as_text(link, verdict, commands);
  } else {
    json_object *root = to_json(link, verdict);
    put_strings(root, "commands", commands);
    puts(json_object_to_json_string_ext(root, JSON_STYLE));
  }
  const char *failure = getenv(FAILURE_VARIABLE);
  if (has_failed && failure)
    file_write(failure, (Bytes){0});
  exit(has_failed && !failure);
}
