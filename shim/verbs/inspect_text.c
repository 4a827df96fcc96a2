// The report of --inspect, as a table for each file or wheel.
#include "base/file.h"
#include "toolkit/api/driver.h"
#include "verbs/verbs.h"

#include <sys/param.h>

enum {
  TOTALS_IN_A_ROW = 3,
  MOST_NOTES_OF_A_KIND = 2,
  MOST_STOPS_OF_A_KIND = 5,
  MOST_FILES_SHOWN = 8
};

static void rows(const char *label, Strings lines) {
  FOR_EACH (line, lines) {
    printf("  %-10s %s\n", label, text_printable(line));
    label = "";
  }
}

// Those past the last that has machine code are all "later".
static const char *describe_compiled(const Reach *reach) {
  unsigned last = reach->native.count ? vec_last(reach->native).number : 0;
  Strings names = {0};
  FOR_EACH (gpu, reach->compiled) {
    if (reach->serves_future && gpu->number > last) {
      vec_push(&names, format("%s and later", arch_name(*gpu)));
      return strings_join(names, " ");
    }
    vec_push(&names, arch_name(*gpu));
  }
  if (reach->serves_future)
    vec_push(&names, names.count ? "and later GPUs" : "later GPUs");
  return strings_join(names, " ");
}

static Strings describe_gpus(const Reach *reach, const char *compiler) {
  if (!reach->has_kernels)
    return STRINGS("any GPU, as far as it shows: no kernels were found");
  Strings lines = {0};
  if (reach->native.count)
    vec_push(&lines, strings_join(archs_names(reach->native), " "));
  if (reach->compiled.count || reach->serves_future)
    vec_push(&lines, format("%s, once %s has compiled it", describe_compiled(reach), compiler));
  return lines.count ? lines : STRINGS("no GPU: its kernels have none in common");
}

static const char *describe_release(Release release) {
  return release_driver(release)
             ? format("%u or later (CUDA %s)", release_driver(release), release_name(release))
             : format("one for CUDA %s or later", release_name(release));
}

static Strings describe_driver(const Reach *reach) {
  Strings lines = {0};
  if (reach->driver)
    vec_push(&lines, format("%s%s", describe_release(reach->driver),
                            reach->driver % 100 ? format(", since %s", reach->driver_cause) : ""));
  if (reach->ptx_driver > reach->driver)
    vec_push(&lines, format("%s to compile PTX", describe_release(reach->ptx_driver)));
  if (reach->needs_driver_to_load)
    vec_push(&lines, "some of it does not load on a machine that has none");
  return lines;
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

static const char *describe_place(const Inspection *file, const Dependency *library) {
  if (library->is_optional)
    return format("optional, and opened at the first call; %s",
                  library->route ? format("in %s", path_folder(library->path)) : "not here");
  if (library->route)
    return format("%s, through %s", path_folder(library->path), route_describe(library->route));
  if (family_comes_with_driver(library->family))
    return format("comes with the driver, which is not here; %s",
                  library->comes_later ? "opened at the first use" : "needed to load");
  return file->inventory->file->dynamic.is_program
             ? "not found"
             : "not found, so the program that loads this must bring it";
}

static Strings in_two_columns(Origins pairs) {
  int width = 0;
  FOR_EACH (pair, pairs)
    width = MAX(width, (int)strlen(pair->name));
  return MAP(Strings, pair, pairs, format("%-*s  %s", width, pair->name, pair->source));
}

// Of many with one name, the first few are enough to start on.
static void print_messages(const char *label, Messages messages, size_t most_of_a_kind) {
  size_t counts[WARNING_KINDS] = {0}, shown[WARNING_KINDS] = {0};
  FOR_EACH (message, messages)
    counts[message->kind] += message->kind != WARN_NONE;
  FOR_EACH (message, messages) {
    WarningKind kind = message->kind;
    if (kind && ++shown[kind] > most_of_a_kind)
      continue;
    rows(label, STRINGS(message_heading(message)));
    rows("", MAP(Strings, line, message->lines, format("  %s", line)));
    if (shown[kind] == most_of_a_kind && counts[kind] > most_of_a_kind)
      rows("", STRINGS(format("and %zu more like it, which --inspect=json lists",
                              counts[kind] - most_of_a_kind)));
  }
}

static void print_remarks(Remarks remarks) {
  print_messages("note", remarks.notes, MOST_NOTES_OF_A_KIND);
  print_messages("STOPS", remarks.stops, MOST_STOPS_OF_A_KIND);
}

static void print_file(const Inspection *file, const Destination *destination) {
  printf("%s: %s%s\n", text_printable(file->path), file->kind,
         file->shows_cuda            ? ""
         : file->remarks.stops.count ? ", with no CUDA in sight"
                                     : ", with no CUDA");
  if (!file->shows_cuda) {
    print_remarks(file->remarks);
    return;
  }
  const Inventory *own = file->inventory;
  rows("runs on", own->has_unread && !file->reach.has_kernels
                      ? STRINGS("unknown")
                      : describe_gpus(&file->reach,
                                      own->is_linked ? "the driver" : "the device link or driver"));
  rows("driver", describe_driver(&file->reach));
  rows("GPU code", describe_code(own));
  rows("libraries", in_two_columns(MAP(Origins, each, file->dependencies,
                                       ((Origin){each->name, describe_place(file, each)}))));
  print_remarks(file->remarks);
  const char *gpus = strings_join(archs_names(destination->gpus), " or ");
  if (!file->remarks.stops.count)
    rows("stops", STRINGS(*gpus ? format("nothing, on %s", gpus) : "nothing"));
}

static Strings describe_kernel_files(Inspections files) {
  Origins pairs = {0};
  FOR_EACH (file, files) {
    uint64_t bytes = 0;
    FOR_EACH (total, file->inventory->totals)
      bytes += total->bytes;
    if (batches_that_count(file->inventory).count)
      vec_push(&pairs, (Origin){file->path, text_size(bytes)});
  }
  size_t count = pairs.count;
  pairs.count = MIN(count, MOST_FILES_SHOWN);
  Strings lines = in_two_columns(pairs);
  if (count > pairs.count)
    vec_push(&lines, format("and %s", text_count(count - pairs.count, "more file")));
  return lines;
}

static void print_wheel(const PathSurvey *wheel) {
  printf("%s: wheel, with CUDA in %s\n", text_printable(wheel->path),
         text_count(wheel->files.count, "file"));
  if (wheel->files.count)
    rows("runs on", describe_gpus(&wheel->reach, "the driver"));
  rows("driver", describe_driver(&wheel->reach));
  rows("GPU code", describe_kernel_files(wheel->files));
  rows("libraries", in_two_columns(wheel->origins));
  print_remarks(wheel->remarks);

  const Destination *destination = wheel->destination;
  Strings kinds = {0};
  FOR_EACH (stop, wheel->remarks.stops)
    strings_add_once(&kinds, warning_name(stop->kind));
  const char *gpus = strings_join(archs_names(destination->gpus), " ");
  const char *driver = destination->driver.release ? gpu_driver_name(destination->driver) : NULL;
  rows("verdict",
       STRINGS(kinds.count ? format("stopped by %s", strings_join(kinds, ", "))
                           : format("passes%s%s%s%s",
                                    *gpus ? " on " : ", but no GPUs were named with --gpus", gpus,
                                    driver ? ", with the driver " : "", driver ? driver : "")));
}

static void start_table(size_t *tables) {
  if ((*tables)++)
    putchar('\n');
}

void surveys_print_text(PathSurveys surveys, const Destination *destination) {
  size_t tables = 0, shown = 0, stopped = 0;
  bool is_unjudged = false;
  FOR_EACH (survey, surveys) {
    is_unjudged |= survey->kind != SURVEY_OF_WHEEL && !destination->gpus.count &&
                   ANY(file, survey->files, file->reach.has_kernels);
    if (survey->kind == SURVEY_OF_WHEEL && !survey->error) {
      start_table(&tables);
      print_wheel(survey);
      shown++;
      stopped += !survey_passes(survey);
    }
    if (survey->kind == SURVEY_OF_WHEEL)
      continue;
    FOR_EACH (file, survey->files) {
      if (file->error)
        continue;
      start_table(&tables);
      print_file(file, destination);
      shown++;
      stopped += file->remarks.stops.count > 0;
    }
    if (survey->remarks.stops.count || survey->remarks.notes.count) {
      start_table(&tables);
      printf("%s: folder\n", text_printable(survey->path));
      print_remarks(survey->remarks);
    }
  }
  if (shown > 1)
    printf("\n%zu of %zu files would be stopped\n", stopped, shown);
  if (is_unjudged)
    puts("There is no GPU here to judge by. Name some, as with --gpus=sm_86,sm_90.");
}
