#include "emit/device/startup.h"

#include "base/cleanup.h"
#include "base/file.h"
#include "base/message.h"
#include "emit/device/tasks.h"
#include "target/cpu.h"
#include "toolkit/compilers.h"

#define EMBED(name, path)                                                                          \
  __asm__(".pushsection .rodata\n" #name "_start: .incbin \"" path "\"\n" #name                    \
          "_end:\n.popsection");                                                                   \
  extern const uint8_t name##_start[] __attribute__((visibility("hidden")));                       \
  extern const uint8_t name##_end[] __attribute__((visibility("hidden")))
#define EMBEDDED(name) ((Bytes){name##_start, (uintptr_t)name##_end - (uintptr_t)name##_start})

EMBED(routine_source, STARTUP_SOURCES "/routine.c");
EMBED(routine_object, STARTUP_OBJECTS "/routine.o");
EMBED(walker_source, STARTUP_SOURCES "/walker.c");
EMBED(walker_object, STARTUP_OBJECTS "/walker.o");
EMBED(opener_source, STARTUP_SOURCES "/opener.c");
EMBED(opener_object, STARTUP_OBJECTS "/opener.o");

Startup startup_opener(void) {
  return (Startup){EMBEDDED(opener_source), EMBEDDED(opener_object)};
}

Startup startup_routine(void) {
  return (Startup){EMBEDDED(routine_source), EMBEDDED(routine_object)};
}

Startup startup_walker(void) {
  return (Startup){EMBEDDED(walker_source), EMBEDDED(walker_object)};
}

Strings startup_options(void) {
  Strings options = text_words(STARTUP_OPTIONS);
  vec_push(&options, cpu->protection_option);
  return options;
}

static Bytes compile(Bytes source, const char *cc) {
  const char *name = cpu_name(cpu->machine), *folder = cleanup_temporary_folder();
  Strings command = compiler_for_cross_link(cc);
  if (!command.count) {
    Message *message = message_add(NULL, ERROR, "a device link for %s needs a C compiler", name);
    message_line(message, "the code that registers the kernels must be compiled for that CPU");
    message_line(message, "fix: put %s-gcc or clang on PATH, or name one with --cudald-cc=PROGRAM",
                 cpu->multiarch);
    message_exit(message);
  }
  // The source's name ends up in the output, so it has no folder.
  file_write(path_join(folder, "startup.c"), source);
  vec_append(&command, startup_options());
  vec_append(&command, STRINGS("-xc", "-c", "startup.c", "-o", "startup.o"));
  Task task = {command, folder, .title = name};
  if (!tasks_run((Tasks){&task, 1, 1}, 1, "compiling the registration code")) {
    Message *message = message_add(NULL, ERROR, "cannot compile the registration code: %s %s",
                                   command.at[0], task.failure);
    message->lines = text_split(task.output, "\n");
    message_exit(message);
  }
  return file_map(path_join(folder, "startup.o"));
}

Bytes startup_object(Startup startup, const char *cc) {
  return cpu == native_cpu ? startup.object : compile(startup.source, cc);
}
