// The report of --inspect=json. docs/reference/inspect.md describes the keys.
#include "toolkit/added.h"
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
    put_text(each, "path", dependency->route ? dependency->file->path : NULL);
    put_text(each, "found_through", dependency->route ? route_describe(dependency->route) : NULL);
    put_text(each, "needed_by", dependency->needer->path);
    put_code(each, dependency->inventory);
  }
}

void inspections_print_json(Inspections inspections, const Destination *destination) {
  json_object *root = json_object_new_object();
  put_strings(root, "gpus", archs_names(destination->gpus));
  json_object *files = put_array(root, "files");
  FOR_EACH (inspection, inspections) {
    json_object *file = add_object(files);
    put_text(file, "path", inspection->path);
    put_text(file, "error", inspection->error);
    if (inspection->error)
      continue;
    put_text(file, "kind", inspection->kind);
    json_object_object_add(file, "has_kernels", json_object_new_boolean(inspection->has_kernels));
    put_strings(file, "runs_on", archs_names(inspection->native));
    put_strings(file, "runs_after_compiling", archs_names(inspection->compiled));
    json_object_object_add(file, "runs_on_future_gpus",
                           json_object_new_boolean(inspection->serves_future));
    put_driver(file, "driver", inspection->driver);
    put_driver(file, "driver_for_ptx", inspection->ptx_driver);
    put_code(file, inspection->inventory);
    put_libraries(file, inspection);
    put_messages(file, "stops", inspection->stops);
    put_messages(file, "notes", inspection->notes);
  }
  json_print(root);
}
