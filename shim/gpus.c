#include "gpus.h"

#include "toolkit/installed.h"

#include <dlfcn.h>
#include <link.h>

enum { CAPABILITY_MAJOR = 75, CAPABILITY_MINOR = 76 };

typedef struct {
  int (*version)(int *), (*init)(unsigned), (*count)(int *);
  int (*name)(char *, int, int), (*attribute)(int *, int, int);
} DriverApi;

static bool load_driver(DriverApi *driver, LocalGpus *local) {
  void *library = dlopen(DRIVER_LIBRARY, RTLD_LAZY);
  struct link_map *loaded;
  if (!library)
    local->failure = xstrdup(dlerror());
  else if (dlinfo(library, RTLD_DI_LINKMAP, &loaded) == 0)
    local->path = loaded->l_name;
  return library && (*(void **)&driver->version = dlsym(library, "cuDriverGetVersion")) &&
         (*(void **)&driver->init = dlsym(library, "cuInit")) &&
         (*(void **)&driver->count = dlsym(library, "cuDeviceGetCount")) &&
         (*(void **)&driver->name = dlsym(library, "cuDeviceGetName")) &&
         (*(void **)&driver->attribute = dlsym(library, "cuDeviceGetAttribute"));
}

LocalGpus gpus_ask(void) {
  DriverApi driver;
  int version = 0, count = 0;
  LocalGpus local = {0};
  if (!load_driver(&driver, &local) || (local.error = driver.version(&version)))
    return local;
  local.driver = (Release)RELEASE(version / 1000, version % 1000 / 10);
  if ((local.error = driver.init(0)) || driver.count(&count) != 0)
    return local;
  for (int i = 0; i < count; i++) {
    char name[256] = "";
    int major = 0, minor = 0;
    driver.name(name, sizeof name - 1, i);
    driver.attribute(&major, CAPABILITY_MAJOR, i);
    driver.attribute(&minor, CAPABILITY_MINOR, i);
    vec_push(&local.gpus, (Gpu){xstrdup(name), {.number = (unsigned)(10 * major + minor)}});
  }
  return local;
}
