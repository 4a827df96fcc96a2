#include "plan/cpus.h"

#include "base/file.h"
#include "target/cpu.h"

static bool is_start_file(const Input *object) {
  return text_matches(path_name(object->name), "*crt*.o");
}

// Each of the user's loose objects has two votes, and one more if it has GPU code.
static size_t votes_for(Inputs objects, uint16_t machine) {
  size_t votes = 0;
  FOR_EACH (object, objects)
    if (object->machine == machine && !object->archive && !is_start_file(object))
      votes += object->cuda ? 3 : 2;
  return votes;
}

Message *cpus_check_mixture(const Plan *plan) {
  Inputs objects = FILTER(each, plan->resolution->objects, each->machine);
  const Input *other = FIND(each, objects, each->machine != objects.at[0]->machine);
  if (!other)
    return NULL;
  uint16_t usual = objects.at[0]->machine;
  if (votes_for(objects, other->machine) > votes_for(objects, usual))
    usual = other->machine;
  Inputs odd = FILTER(each, objects, each->machine != usual);
  // Then it is the compiler that is the odd one.
  if (ANY(each, odd, is_start_file(each)))
    return NULL;
  Message *message = message_add(NULL, ERROR, "%s %s for %s, and the other objects are for %s",
                                 strings_summary(inputs_names(odd)), odd.count > 1 ? "are" : "is",
                                 cpu_name(odd.at[0]->machine), cpu_name(usual));
  message_line(message, "fix: compile %s again for %s", odd.count > 1 ? "them" : "it",
               cpu_name(usual));
  return message;
}

static const char *advise_on_cpu(uint16_t machine) {
  const Cpu *wanted = cpu_of(machine);
  if (!wanted)
    return format("link with the nvcc of a toolkit for %s: cudald repairs CUDA links only for "
                  "x86-64 and aarch64",
                  cpu_name(machine));
  if (wanted != cpu)
    return format("the link is for %s, so use the other compiler, as in cudald %s-gcc ...",
                  cpu_name(cpu->machine), wanted->multiarch);
  return format("install the toolkit's %s, or name another with --cudald-toolkit=DIR",
                path_folder(text_words(cpu->toolkit_folders).at[0]));
}

Message *cpus_check_toolkit(const Plan *plan, const Toolkit *toolkit) {
  Message *mixture = cpus_check_mixture(plan);
  if (mixture)
    return mixture;
  uint16_t served = toolkit_machine(toolkit);
  const Input *foreign = NULL;
  FOR_EACH (object, plan->resolution->objects) {
    // The user's own file says more than a start file does.
    if (object->machine && (object->machine != served || served != cpu->machine) &&
        (!foreign || is_start_file(foreign)))
      foreign = object;
  }
  if (!foreign)
    return NULL;
  Message *message = message_add(NULL, ERROR, "cannot link CUDA for the CPU of %s, which is %s",
                                 foreign->name, cpu_name(foreign->machine));
  message_line(message, "the toolkit at %s is for %s", toolkit->root, cpu_name(served));
  message_line(message, "fix: %s", advise_on_cpu(foreign->machine));
  return message;
}
