// --explain: the verdict and the plan, and plain commands that do the same.
#include "base/file.h"
#include "driver/driver.h"
#include "line/response.h"
#include "verbs/verbs.h"

// All but the commands is a comment, so the whole can be given to a shell.
static void comment(const char *text) {
  printf("# %s\n", text_printable(text));
}

static void explain_device_link(const Plan *plan) {
  puts("#\n# Modules:");
  FOR_EACH (module, plan->device.modules)
    comment(format("  %s (%s)", module->input->name, fatbin_forms(&module->fatbin)));
  const DeviceLink *link = &plan->device_link;
  if (plan->spares.count)
    comment(format("Nothing on the line needs %s, but a later link may.",
                   strings_summary(inputs_names(plan->spares))));
  if (plan->facts->spares_have_failed)
    comment("The members that nothing on the line needs are left out: it does not link with them.");
  comment(format("Targets: %s", strings_join(archs_names(link->targets), ", ")));
  comment(link->why_unpruned ? format("All kernels are kept: %s.", link->why_unpruned)
                             : "Kernels that nothing launches are dropped.");
  if (link->why_unsplit)
    comment(format("The modules stay in one image: %s.", link->why_unsplit));
  if (link->images.count > 1) {
    comment("Images, which share nothing and are linked side by side:");
    FOR_EACH (image, link->images)
      comment(format("  %s",
                     strings_join(MAP(Strings, each, image->modules, each->input->name), ", ")));
  }
  if (plan->device.library_modules.count)
    comment("The commands need each shared library to export its " WRAPPER_PREFIX
            " names, and each module to be in one file only.");
  FOR_EACH (module, plan->device.modules)
    if (!module->input->archive && module->input->name != module->input->path)
      comment(format("Compile %s with -dc first: the commands name its temporary object.",
                     module->input->name));
}

static void explain_as_text(const Link *link, const Verdict *verdict, Strings commands) {
  const Plan *plan = verdict->plan;
  bool is_device_link = link->goal != GOAL_FINAL && verdict->outcome == LINK_REPAIRED;
  comment(format("%s %s.", link->line.output,
                 is_device_link ? "gets cudald's device link"
                                : outcome_words[verdict->outcome].explained));
  Toolkit *toolkit = plan_used_toolkit(plan);
  if (toolkit && plan->repairs.count)
    comment(format("The toolkit is %s: %s.", toolkit_title(toolkit), toolkit->reason));
  if (plan->repairs.count)
    puts("#\n# Repairs:");
  FOR_EACH (repair, plan->repairs)
    comment(format("  %s", repair_describe(repair)));
  if (plan->device_link.images.count)
    explain_device_link(plan);
  if (plan->trims.count)
    comment(format("%s %s. The commands keep it as it is.",
                   plan->settings->compress ? "The GPU code is trimmed and compressed in"
                                            : "Unused GPU code is left out of",
                   strings_summary(MAP(Strings, trim, plan->trims, trim->input->name))));
  FOR_EACH (library, plan->lazy)
    comment(format("%s is opened at the first call.", library->soname));
  if (commands.count)
    puts("#\n# The same without cudald:");
  FOR_EACH (command, commands)
    puts(command);
  fflush(stdout);
  messages_print(verdict->messages);
}

static Strings plain_commands(const Link *link, const Verdict *verdict) {
  if (link->goal == GOAL_DEVICE_LINK)
    return emit_device_link_commands(verdict->plan);
  Strings commands = {0};
  bool is_changed = verdict->plan->repairs.count || verdict->plan->lazy_stubs;
  Line line = is_changed ? emit_commands(verdict->plan, &commands) : link->line;
  const char *origin = getenv(ORIGIN_VARIABLE);
  Strings command = origin ? response_expand(STRINGS(origin), true).words
                           : STRINGS(link->linker.path ? link->linker.path : "ld");
  if (!origin)
    vec_append(&command, line_words(&line));
  else if (is_changed)
    command = driver_line_rewrite(command, &link->line, &line);
  vec_push(&commands, strings_command(command));
  return commands;
}

bool verb_explain(const Link *link, const Verdict *verdict, bool as_json) {
  bool has_failed = verdict->outcome >= LINK_REFUSED;
  if (has_failed && verdict->shown)
    fputs(files_rename(process_output(verdict->shown), &link->made_files), stderr);
  Strings commands = has_failed ? (Strings){0} : plain_commands(link, verdict);
  if (as_json)
    json_print(record_make(link, verdict, &commands));
  else
    explain_as_text(link, verdict, commands);
  return verb_output_is_written();
}
