#include "plan/probe.h"

#include "base/file.h"

bool path_is_probes(const char *path) {
  return text_matches(path_name(path),
                      "conftest conftest.* conftest[0-9] libconftest.* cmTC_?????") ||
         text_matches(
             path_absolute(path),
             "*/CMakeFiles/CMakeScratch/* */CMakeFiles/CMakeTmp/* */CMakeFiles/*/CompilerId*/* "
             "*/CMakeFiles/_CMakeLTOTest-* */meson-private/*");
}
