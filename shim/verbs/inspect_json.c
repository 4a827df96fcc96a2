// The report of --inspect=json. docs/reference/inspect.md describes the keys.
#include "toolkit/api/driver.h"
#include "verbs/verbs.h"

static void put_code(json_object *object, const Inventory *inventory) {
  json_object *array = put_array(object, "code");
  for (size_t i = 0; inventory && i < inventory->totals.count; i++) {
    const FormTotal *total = &inventory->totals.at[i];
    json_object *each = add_object(array);
    put_text(each, "form", code_name(&total->form));
    put_number(each, "count", total->count);
    put_number(each, "bytes", total->bytes);
  }
}

static void put_truth(json_object *object, const char *key, bool truth) {
  json_object_object_add(object, key, json_object_new_boolean(truth));
}

static void put_driver(json_object *object, const char *key, Release release) {
  json_object *driver = release ? json_object_new_object() : NULL;
  json_object_object_add(object, key, driver);
  if (!driver)
    return;
  put_text(driver, "cuda", release_name(release));
  json_object_object_add(driver, "series",
                         release_driver(release) ? json_object_new_uint64(release_driver(release))
                                                 : NULL);
}

static void put_libraries(json_object *object, const Inspection *inspection) {
  json_object *array = put_array(object, "libraries");
  FOR_EACH (dependency, inspection->dependencies) {
    json_object *each = add_object(array);
    put_text(each, "name", dependency->name);
    put_text(each, "path", dependency->path);
    put_text(each, "found_through", dependency->route ? route_describe(dependency->route) : NULL);
    put_text(each, "needed_by", dependency->needer);
    put_truth(each, "optional", dependency->is_optional);
    put_truth(each, "opened_later", dependency->comes_later);
    put_code(each, dependency->inventory);
  }
}

static void put_reach(json_object *object, const Reach *reach) {
  put_truth(object, "has_kernels", reach->has_kernels);
  put_strings(object, "runs_on", archs_names(reach->native));
  put_strings(object, "runs_after_compiling", archs_names(reach->compiled));
  put_truth(object, "runs_on_future_gpus", reach->serves_future);
  put_driver(object, "driver", reach->driver);
  put_driver(object, "driver_for_ptx", reach->ptx_driver);
  put_truth(object, "needs_driver_to_load", reach->needs_driver_to_load);
}

static void put_remarks(json_object *object, Remarks remarks) {
  put_messages(object, "stops", remarks.stops);
  put_messages(object, "notes", remarks.notes);
}

static void add_file(json_object *array, const Inspection *inspection) {
  json_object *file = add_object(array);
  put_text(file, "path", inspection->path);
  put_text(file, "error", inspection->error);
  if (inspection->error)
    return;
  put_text(file, "kind", inspection->kind);
  put_reach(file, &inspection->reach);
  put_code(file, inspection->inventory);
  put_libraries(file, inspection);
  put_remarks(file, inspection->remarks);
}

// A wheel is one of the files, so that a script which looks for their stops finds its too.
static void add_wheel(json_object *array, const PathSurvey *survey) {
  json_object *wheel = add_object(array);
  put_text(wheel, "path", survey->path);
  put_text(wheel, "error", survey->error);
  if (survey->error)
    return;
  put_text(wheel, "kind", "wheel");
  put_reach(wheel, &survey->reach);
  json_object *libraries = put_array(wheel, "libraries"), *members = put_array(wheel, "members");
  FOR_EACH (origin, survey->origins) {
    json_object *library = add_object(libraries);
    put_text(library, "name", origin->name);
    put_text(library, "source", origin->source);
  }
  FOR_EACH (file, survey->files)
    add_file(members, file);
  put_remarks(wheel, survey->remarks);
}

void surveys_print_json(PathSurveys surveys, const Destination *destination) {
  json_object *root = json_object_new_object();
  put_strings(root, "gpus", archs_names(destination->gpus));
  put_truth(root, "passes", ALL(survey, surveys, survey_passes(survey)));
  json_object *files = put_array(root, "files"), *folders = put_array(root, "folders");
  FOR_EACH (survey, surveys) {
    if (survey->kind == SURVEY_OF_WHEEL)
      add_wheel(files, survey);
    else
      FOR_EACH (file, survey->files)
        add_file(files, file);
    if (survey->kind == SURVEY_OF_FOLDER) {
      json_object *folder = add_object(folders);
      put_text(folder, "path", survey->path);
      put_remarks(folder, survey->remarks);
    }
  }
  json_print(root);
}
