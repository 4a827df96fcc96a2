// The report of --inspect, as a table for each file.
#include "base/file.h"
#include "toolkit/added.h"
#include "verbs/verbs.h"

#include <sys/param.h>

enum { TOTALS_IN_A_ROW = 3 };

static void rows(const char *label, Strings lines) {
  FOR_EACH (line, lines) {
    printf("  %-10s %s\n", label, text_printable(line));
    label = "";
  }
}

// Those past the last that has machine code are all "later".
static const char *describe_compiled(const Inspection *inspection) {
  unsigned last = inspection->native.count ? vec_last(inspection->native).number : 0;
  Strings names = {0};
  FOR_EACH (gpu, inspection->compiled) {
    if (inspection->serves_future && gpu->number > last) {
      vec_push(&names, format("%s and later", arch_name(*gpu)));
      return strings_join(names, " ");
    }
    vec_push(&names, arch_name(*gpu));
  }
  if (inspection->serves_future)
    vec_push(&names, names.count ? "and later GPUs" : "later GPUs");
  return strings_join(names, " ");
}

static Strings describe_gpus(const Inspection *inspection) {
  if (!inspection->has_kernels)
    return STRINGS(inspection->inventory->has_unread
                       ? "unknown"
                       : "any GPU, as far as it shows: no kernels were found");
  Strings lines = {0};
  if (inspection->native.count)
    vec_push(&lines, strings_join(archs_names(inspection->native), " "));
  if (inspection->compiled.count || inspection->serves_future)
    vec_push(&lines,
             format("%s, once %s has compiled it", describe_compiled(inspection),
                    inspection->inventory->is_linked ? "the driver" : "the device link or driver"));
  return lines.count ? lines : STRINGS("no GPU: its kernels have none in common");
}

static const char *describe_driver(Release release) {
  return release_driver(release)
             ? format("%u or later (CUDA %s)", release_driver(release), release_name(release))
             : format("one for CUDA %s or later", release_name(release));
}

static Strings describe_code(const Inventory *inventory) {
  Strings lines = {0}, cells = {0};
  FOR_EACH (total, inventory->totals) {
    vec_push(&cells, format("%-12s%9s", code_name(&total->form), text_size(total->bytes)));
    if (cells.count == TOTALS_IN_A_ROW || total == &vec_last(inventory->totals)) {
      vec_push(&lines, strings_join(cells, "  "));
      cells.count = 0;
    }
  }
  return lines;
}

static const char *describe_place(const Inspection *inspection, const Dependency *library) {
  const Family *family = family_of_file(library->name);
  if (library->route)
    return format("%s, through %s", path_folder(library->file->path),
                  route_describe(library->route));
  if (family_comes_with_driver(family))
    return "comes with the driver, which is not here";
  return inspection->inventory->file->dynamic.is_program
             ? "not found"
             : "not found, so the program that loads this must bring it";
}

static Strings describe_libraries(const Inspection *inspection) {
  int width = 0;
  FOR_EACH (each, inspection->dependencies)
    width = MAX(width, (int)strlen(each->name));
  return MAP(Strings, each, inspection->dependencies,
             format("%-*s  %s", width, each->name, describe_place(inspection, each)));
}

static void print_messages(const char *label, Messages messages) {
  FOR_EACH (message, messages) {
    rows(label, STRINGS(message_heading(message)));
    rows("", MAP(Strings, line, message->lines, format("  %s", line)));
  }
}

static void print_inspection(const Inspection *inspection, const Destination *destination) {
  bool has_cuda = inspection_shows_cuda(inspection);
  printf("%s: %s%s\n", text_printable(inspection->path), inspection->kind,
         has_cuda                  ? ""
         : inspection->stops.count ? ", with no CUDA in sight"
                                   : ", with no CUDA");
  if (!has_cuda) {
    print_messages("STOPS", inspection->stops);
    return;
  }
  rows("runs on", describe_gpus(inspection));
  if (inspection->driver)
    rows("driver", STRINGS(describe_driver(inspection->driver)));
  if (inspection->ptx_driver > inspection->driver)
    rows("", STRINGS(format("%s to compile PTX", describe_driver(inspection->ptx_driver))));
  rows("GPU code", describe_code(inspection->inventory));
  rows("libraries", describe_libraries(inspection));
  print_messages("note", inspection->notes);
  print_messages("STOPS", inspection->stops);
  const char *gpus = strings_join(archs_names(destination->gpus), " or ");
  if (!inspection->stops.count)
    rows("stops", STRINGS(*gpus ? format("nothing, on %s", gpus) : "nothing"));
}

void inspections_print_text(Inspections inspections, const Destination *destination) {
  size_t shown = 0, stopped = 0;
  FOR_EACH (each, inspections) {
    if (each->error)
      continue;
    if (shown++)
      putchar('\n');
    print_inspection(each, destination);
    stopped += each->stops.count > 0;
  }
  if (shown > 1)
    printf("\n%zu of %zu files would be stopped\n", stopped, shown);
  if (!destination->gpus.count && ANY(each, inspections, each->has_kernels))
    puts("There is no GPU here to judge by. Name some, as with --cudald-gpus=sm_86,sm_90.");
}
