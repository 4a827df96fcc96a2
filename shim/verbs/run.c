// --run: a whole build with cudald behind every driver in it.
#include "base/cleanup.h"
#include "base/file.h"
#include "verbs/verbs.h"

// A build may call ld itself. Only that name goes on PATH, where ld.mold would pass for installed.
void build_enter(const char *verb, Strings command) {
  if (!command.count)
    fatal("%s needs a command, as in cudald %s make", verb, verb);
  hooks_install();
  hooks_catch_nvcc();
  const char *path = getenv("PATH");
  setenv("PATH", format("%s/path:%s", hooks_folder(), path ? path : "/bin:/usr/bin"), 1);
  setenv(BUILD_VARIABLE, verb, 1);
}

void verb_run_rule(const char *rule, Strings command) {
  build_enter(rule, command);
  cleanup_exit_like(process_stand_by(command, OUTPUT_SHARED).status);
}

static void name_mark(void *mark) {
  *(const char **)mark = cleanup_temporary("seen");
}

static void warn_of_no_link(Strings settings) {
  Strings options = STRINGS(format("-B%s", hooks_folder()));
  FOR_EACH (setting, settings)
    vec_append(&options, STRINGS("-Xlinker", setting));
  Message *message =
      warning_add(NULL, WARN_UNMET_SETTING, "no link reached cudald, so %s had no effect",
                  strings_summary(settings));
  message_line(message,
               "the build was up to date, or it clears the environment, as Bazel and SCons "
               "do");
  message_line(message,
               "fix: clean it first; or give its links %s, and have it call nvcc as: %s %s nvcc",
               strings_command(options), text_quote(path_self()), strings_command(settings));
  message_print(message);
}

void verb_run(Strings command) {
  build_enter(WHOLE_BUILD, command);
  Strings settings = settings_given();
  const char *mark = NULL, *outer_mark = text_from_environment(SEEN_VARIABLE);
  // A --run above does the watching. The build may get by without TMPDIR, and then so must cudald.
  if (settings.count && !outer_mark && !settings_read().allowed.has[WARN_UNMET_SETTING] &&
      !message_try(name_mark, (void *)&mark))
    setenv(SEEN_VARIABLE, mark, 1);
  int status = process_stand_by(command, OUTPUT_SHARED).status;
  if (mark && !status && !file_is_regular(mark))
    warn_of_no_link(settings);
  cleanup_exit_like(status);
}
