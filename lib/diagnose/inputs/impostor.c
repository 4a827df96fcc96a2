// An input is not what its name says. GNU ld even takes an object for Windows, and then misses its
// names.
#include "format/impostor.h"
#include "base/file.h"
#include "diagnose/finding.h"

static const Impostor *identify(const Input *input) {
  if (input->kind != INPUT_UNKNOWN && input->kind != INPUT_SCRIPT)
    return NULL;
  Mapping mapping = input_map(input);
  const Impostor *impostor = impostor_of(mapping.bytes);
  file_unmap(mapping.file);
  return impostor;
}

// Of an archive, only one whose first member is no ELF file is read, or else the members taken.
static Inputs suspects_of(const Plan *plan) {
  Inputs suspects = FILTER(each, plan->resolution->objects, each->archive);
  FOR_EACH (source, plan->resolution->sources.list) {
    Input *input = source->input;
    if (!input || source->state.format || !input->path)
      continue;
    if (input->kind != INPUT_ARCHIVE)
      vec_push(&suspects, input);
    else if (!archive_machine(input))
      vec_append(&suspects, archive_members(input));
  }
  FOR_EACH (piece, plan->resolution->sources.script_pieces)
    vec_push(&suspects, (Input *)piece->script);
  return suspects;
}

void diagnose_impostor(const Evidence *evidence, Report *report) {
  const Plan *plan = evidence->plan;
  if (evidence->device && !evidence->device->failure)
    return;
  Table told = {0};
  FOR_EACH (input, suspects_of(plan)) {
    const Impostor *impostor = identify(input);
    if (!impostor || !(family_of_file(input->path) || line_shows_cuda(plan)) ||
        !table_add(&told, input->path))
      continue;
    message_line(report_error(report, "%s is %s", input->name, impostor->what), "fix: %s",
                 impostor->fix);
  }
}
