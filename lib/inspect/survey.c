#include "inspect/survey.h"

#include "base/file.h"
#include "inspect/alternatives.h"
#include "inspect/inspect.h"
#include "inspect/requirements.h"
#include "inspect/stops.h"
#include "toolkit/installed.h"
#include "wheel/zip.h"

// A build that finds no nvcc may fall back to the CPU without a word. NVIDIA's kernels do not make
// up for that, unless they are all that there is to ship.
static void check_for_kernels(PathSurvey *survey, bool has_loose_code,
                              const Destination *destination) {
  bool has_own_files = ANY(file, survey->files, file->inventory && !file->inventory->family);
  const Family *compiler = family_of_library("nvrtc");
  FOR_EACH (file, survey->files) {
    const Inventory *inventory = file->inventory;
    if (!inventory || (inventory->family && has_own_files))
      continue;
    if (inventory->family || inventory->has_unread || batches_that_count(inventory).count)
      return;
    has_loose_code |= ANY(each, file->dependencies,
                          each->family == compiler && text_equal(each->needer, file->path));
  }
  if (!destination->names_gpus)
    return;
  if (has_loose_code) {
    message_add(&survey->remarks.notes, NOTE,
                "%s loads or compiles its kernels as it runs, so its GPUs are not judged",
                survey->path);
    return;
  }
  Message *message = warning_add(NULL, WARN_NO_KERNELS, "%s has no kernels", survey->path);
  message_line(message, "fix: see that the build found nvcc, and did not fall back to the CPU");
  remarks_add(&survey->remarks, destination, STOP, message);
}

static void stop_driver(PathSurvey *survey, const char *path, const Destination *destination) {
  Message *message =
      warning_add(NULL, WARN_BUNDLED_DRIVER, "%s is a part of the GPU driver", path_real(path));
  message_line(message, "it works only with the kernel module of the very same driver");
  message_line(message, "fix: leave it out, as with auditwheel repair --exclude %s",
               text_quote(format("lib%s.so.1",
                                 library_name_of_file(library_original_name(path_name(path))))));
  remarks_add(&survey->remarks, destination, STOP, message);
}

static bool is_drivers(const char *path) {
  Input *file = family_comes_with_driver(family_of_loaded(path)) ? input_open(path) : NULL;
  return file && file->kind == INPUT_SHARED && !library_is_stub(file);
}

// A folder may be the system's own, so it counts only if a run path leads there.
static void check_for_driver(PathSurvey *survey, const Destination *destination) {
  const char *top = path_join(path_real(survey->path), "");
  FOR_EACH (file, survey->files)
    FOR_EACH (each, file->dependencies)
      if (each->route && each->route <= ROUTE_RUNPATH && is_drivers(each->path) &&
          text_starts(path_real(each->path), top))
        stop_driver(survey, each->path, destination);
}

static Inspection judge_file(Inspector *inspector, const char *path) {
  Inspection file = inspect_file(inspector, path);
  if (file.kind)
    stops_find_misfits(&file.remarks, &file, inspector->destination->gpus, inspector->destination);
  return file;
}

static PathSurvey survey_file(const char *path, const Destination *destination) {
  PathSurvey survey = {path, .kind = SURVEY_OF_FILE};
  Inspection file = judge_file(&(Inspector){.destination = destination}, path);
  if (!file.kind && !file.error)
    file.error = "it is not a program, a library, an object, an archive or a wheel";
  vec_push(&survey.files, file);
  return survey;
}

static void note_unreached(Inspection *file, Strings paths) {
  FOR_EACH (library, file->dependencies) {
    const char *copy = library->route || family_comes_with_driver(library->family)
                           ? NULL
                           : FIND(path, paths, text_equal(path_name(path), library->name));
    if (copy)
      message_add(&file->remarks.notes, NOTE,
                  "the loader will not find %s, as no run path leads there", copy);
  }
}

static PathSurvey survey_folder(const char *path, const Destination *destination) {
  PathSurvey survey = {path, .kind = SURVEY_OF_FOLDER};
  Inspector inspector = {.destination = destination};
  Strings paths = path_walk(path, SIZE_MAX);
  FOR_EACH (each, paths) {
    Inspection file = judge_file(&inspector, each);
    note_unreached(&file, paths);
    if (file.error || file.shows_cuda)
      vec_push(&survey.files, file);
  }
  check_for_kernels(&survey, ANY(each, paths, name_is_loose_code(each)), destination);
  check_for_driver(&survey, destination);
  return survey;
}

static void shorten_messages(const WheelLayout *layout, Messages messages) {
  FOR_EACH (message, messages) {
    message->title = wheel_shorten(layout, message->title);
    message->lines = MAP(Strings, line, message->lines, wheel_shorten(layout, line));
  }
}

static void shorten_paths(PathSurvey *survey, const WheelLayout *layout) {
  shorten_messages(layout, survey->remarks.stops);
  shorten_messages(layout, survey->remarks.notes);
  FOR_EACH (origin, survey->origins)
    origin->source = wheel_shorten(layout, origin->source);
  FOR_EACH (file, survey->files) {
    file->path = wheel_shorten(layout, file->path);
    FOR_EACH (each, file->dependencies) {
      each->path = each->path ? wheel_shorten(layout, path_real(each->path)) : NULL;
      each->needer = wheel_shorten(layout, path_real(each->needer));
    }
  }
}

static void judge_wheel(PathSurvey *survey, const WheelLayout *layout,
                        const Destination *destination) {
  Inspector inspector = {destination, .confined_to = layout->prefix};
  FOR_EACH (path, layout->paths) {
    Inspection file = inspect_file(&inspector, path);
    if (file.error) {
      survey->error = format("%s: %s", wheel_shorten(layout, path), file.error);
      survey->files.count = 0;
      return;
    }
    remarks_merge(&survey->remarks, file.remarks);
    file.remarks = (Remarks){0};
    if (file.shows_cuda)
      vec_push(&survey->files, file);
    if (is_drivers(path))
      stop_driver(survey, path, destination);
  }
  check_for_kernels(survey, layout->has_loose_code, destination);
  survey->reach = alternatives_judge(&survey->remarks, survey->files, destination);
  // A library that another file loads has that file's run paths too.
  Inspections entries = MAP_IF(
      Inspections, file, survey->files,
      file->is_extension || !table_has(&inspector.loaded, input_identity(file->inventory->file)),
      *file);
  survey->origins = requirements_check(&survey->remarks, entries, layout, destination);
}

static PathSurvey survey_wheel(const char *path, const Destination *destination) {
  WheelLayout layout = wheel_lay_out(path);
  PathSurvey survey = {path, SURVEY_OF_WHEEL, .error = layout.error};
  if (!layout.error)
    judge_wheel(&survey, &layout, destination);
  shorten_paths(&survey, &layout);
  wheel_discard(&layout);
  return survey;
}

bool path_is_wheel(const char *path) {
  return file_is_regular(path) && (file_is_zip(path) || text_ends(path, ".whl"));
}

PathSurvey survey_path(const char *path, const Destination *destination) {
  PathSurvey survey = file_is_folder(path)  ? survey_folder(path, destination)
                      : path_is_wheel(path) ? survey_wheel(path, destination)
                                            : survey_file(path, destination);
  survey.destination = destination;
  return survey;
}

bool survey_passes(const PathSurvey *survey) {
  return !survey->error && !survey->remarks.stops.count &&
         !ANY(file, survey->files, file->error || file->remarks.stops.count);
}
