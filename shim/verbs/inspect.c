// --inspect: where will this run?
#include "verbs/verbs.h"

// A wheel is for other machines. Any other file is judged by this one, where nothing else is named.
static Destination with_this_machine(Destination destination) {
  LocalGpus local = destination.gpus.count ? (LocalGpus){0} : gpus_ask();
  FOR_EACH (gpu, local.gpus)
    archs_add(&destination.gpus, gpu->arch);
  if (local.gpus.count && !destination.driver.release)
    destination.driver.release = local.driver;
  return destination;
}

static void print_error(const char *path, const char *error) {
  if (error)
    message_print(message_add(NULL, ERROR, "cannot read %s: %s", path, error));
}

int verb_inspect(Strings paths, bool as_json) {
  if (!paths.count)
    fatal("--inspect needs a file, a folder or a wheel, as in cudald --inspect ./app");
  Settings settings = settings_read();
  Destination named = {settings.gpus,    settings.gpus.count > 0, settings.driver,
                       settings.toolkit, settings.strict,         settings.allowed};
  Destination here = ALL(path, paths, path_is_wheel(path)) ? named : with_this_machine(named);
  PathSurveys surveys = {0};
  FOR_EACH (path, paths) {
    PathSurvey survey = survey_path(path, path_is_wheel(path) ? &named : &here);
    if (survey.kind == SURVEY_OF_FOLDER && !survey.files.count)
      note("nothing in %s has to do with CUDA", path);
    vec_push(&surveys, survey);
  }
  (as_json ? surveys_print_json : surveys_print_text)(surveys, &here);
  fflush(stdout);
  FOR_EACH (survey, surveys) {
    print_error(survey->path, survey->error);
    FOR_EACH (file, survey->files)
      print_error(file->path, file->error);
  }
  return !ALL(survey, surveys, survey_passes(survey));
}
