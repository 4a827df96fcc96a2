#include "toolkit/api/driver.h"

enum { FIRST_MAJOR = 11, MINORS = 10 };

static const unsigned series[][MINORS] = {
    {450, 455, 460, 465, 470, 495, 510, 515, 520},
    {525, 530, 535, 545, 550, 555, 560, 565, 570, 575},
    {580, 590, 595},
};

unsigned release_driver(Release release) {
  unsigned major = release_major(release) - FIRST_MAJOR, minor = release % 100;
  return major < COUNT_OF(series) && minor < MINORS ? series[major][minor] : 0;
}

static Release newest_served_by(unsigned number) {
  Release newest = 0;
  for (unsigned major = 0; major < COUNT_OF(series); major++)
    for (unsigned minor = 0; minor < MINORS; minor++)
      if (series[major][minor] && series[major][minor] <= number)
        newest = RELEASE(FIRST_MAJOR + major, minor);
  return newest;
}

bool gpu_driver_parse(const char *text, GpuDriver *driver) {
  char *rest;
  unsigned number = (unsigned)strtoul(text, &rest, 10);
  *driver = (GpuDriver){0};
  if (text_matches(text, "[1-9][0-9].[0-9]") && number >= FIRST_MAJOR)
    driver->release = RELEASE(number, (unsigned)(rest[1] - '0'));
  else if (text_matches(text, "[0-9][0-9][0-9] [0-9][0-9][0-9].*") &&
           !rest[strspn(rest, ".0123456789")])
    *driver = (GpuDriver){newest_served_by(number), number};
  return driver->release;
}

bool gpu_driver_may_serve_more(GpuDriver driver) {
  return driver.series > release_driver(newest_served_by(UINT16_MAX));
}

const char *gpu_driver_name(GpuDriver driver) {
  unsigned number = driver.series ? driver.series : release_driver(driver.release);
  if (gpu_driver_may_serve_more(driver))
    return format("%u", number);
  return number ? format("%u (CUDA %s)", number, release_name(driver.release))
                : format("one for CUDA %s", release_name(driver.release));
}
