// clang keeps the GPU code of OpenMP in a section that linkers drop. Its own link makes an image of
// that, and adds a call that registers the image.
#include "base/file.h"
#include "diagnose/finding.h"

static bool has_offload_code(const Input *object) {
  if (!object->path || !symbols_find(object->symbols, name_of("__tgt_target_kernel")))
    return false;
  Elf elf;
  Mapping mapping = input_map_elf(object, &elf);
  Bytes containers = elf_section_named(&elf, OFFLOAD_SECTION).bytes;
  bool is_for_nvidia = bytes_find(containers, bytes_of_string("nvptx64")).data;
  file_unmap(mapping.file);
  return is_for_nvidia;
}

// A line without clang's runtime for offloading may mean to do without.
void diagnose_lost_offload(const Evidence *evidence, Report *report) {
  const Resolution *resolution = evidence->plan->resolution;
  Binding registration = resolution_binding(resolution, name_of("__tgt_register_lib"));
  const Input *runtime = registration.definer;
  if (!runtime || !text_starts(path_name(runtime->path), "libomptarget") ||
      registration.is_named_by_object)
    return;
  Inputs objects = FILTER(each, resolution->objects, has_offload_code(each));
  if (!objects.count)
    return;
  Message *message =
      report_warning(report, WARN_LOST_OFFLOAD, "the link drops the OpenMP offload code of %s",
                     strings_summary(inputs_names(objects)));
  message_line(message, "its target regions will fail, or run on the CPU");
  message_line(message,
               "fix: link with clang -fopenmp and the --offload-arch that it was compiled with");
}
