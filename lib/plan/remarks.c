// Trouble that a link cannot mend and that shows only when the program runs.
#include "base/file.h"
#include "plan/steps.h"

static const char *shared_id(const Input *first, const Input *second) {
  return FIND(id, first->cuda->covered, strings_contain(second->cuda->covered, id));
}

static void remark_on_collisions(Plan *plan) {
  Inputs shared = plan->resolution->shared;
  for (size_t i = 0; i < shared.count; i++) {
    for (size_t j = 0; j < i && shared.at[i]->cuda; j++) {
      const Input *first = shared.at[j], *second = shared.at[i];
      const char *id =
          first->cuda && first->inode != second->inode ? shared_id(first, second) : NULL;
      if (!id)
        continue;
      Message *message =
          message_add(&plan->remarks, WARNING, "%s and %s export the same module, and will collide",
                      first->name, second->name);
      message_line(message, "both %s, so the kernels of one will not launch",
                   module_id_is_runtime(id) ? "use dynamic parallelism" : format("hold %s", id));
      message_line(message, "fix: link either one with cudald -shared, which hides these names");
      break;
    }
  }
}

// The major version of the runtime that an input is or needs, or 0.
static unsigned runtime_of(const Input *input) {
  unsigned major = runtime_major(input->soname);
  FOR_EACH (needed, input->needed)
    major = major ? major : runtime_major(needed);
  if (!input->archive || family_of_input(input) != family_runtime)
    return major;
  Toolkit *toolkit = toolkit_at(path_folder(input->archive->path));
  return toolkit ? toolkit_major(toolkit) : 0;
}

static bool remark_on_runtime(Plan *plan, const Input *first, Inputs others) {
  FOR_EACH (other, others) {
    unsigned major = runtime_of(other);
    if (!major || major == runtime_of(first))
      continue;
    Message *message = message_add(&plan->remarks, WARNING,
                                   "the program will hold two major versions of the CUDA runtime");
    message_line(message, "%s brings CUDA %u", first->name, runtime_of(first));
    message_line(message, "%s brings CUDA %u", other->name, major);
    message_line(message, "fix: build both with one toolkit");
    return true;
  }
  return false;
}

static void remark_on_runtimes(Plan *plan) {
  FOR_EACH (shared, plan->resolution->shared)
    if (runtime_of(shared) && (remark_on_runtime(plan, shared, plan->resolution->shared) ||
                               remark_on_runtime(plan, shared, plan->resolution->objects)))
      return;
}

static void remark_on_stubs(Plan *plan) {
  FOR_EACH (folder, plan->facts->line->run_paths) {
    if (!folder_is_stubs(folder) || !path_glob(folder, "libcuda.so*").count)
      continue;
    Message *message =
        message_add(&plan->remarks, WARNING, "the run path has the stubs folder %s", folder);
    message_line(message, "its libraries are for linking only, and fail every call if loaded");
    message_line(message, "fix: take it out of -rpath, and keep it in -L");
  }
}

void remark_on_shared_inputs(Plan *plan) {
  remark_on_collisions(plan);
  remark_on_runtimes(plan);
  remark_on_stubs(plan);
}
