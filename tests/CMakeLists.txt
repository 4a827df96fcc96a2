# Each script in a group's folder is one test, run against the build tree.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.sh)
set(environment "CUDALD_TEST_PREFIX=${PROJECT_BINARY_DIR}"
  "CUDALD_TEST_BUILD=${PROJECT_BINARY_DIR}")
foreach(script ${scripts})
  string(REGEX REPLACE "\\.sh$" "" name "${script}")
  add_test(NAME "${name}" COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
  set_tests_properties("${name}" PROPERTIES
    SKIP_RETURN_CODE 77 TIMEOUT 900 ENVIRONMENT "${environment}")
endforeach()

# Each program in unit/ tests a part of the library by itself.
file(GLOB units CONFIGURE_DEPENDS unit/*.c)
foreach(source ${units})
  get_filename_component(name "${source}" NAME_WE)
  add_executable(unit-${name} "${source}")
  target_link_libraries(unit-${name} PRIVATE cudald-lib)
  target_compile_definitions(unit-${name} PRIVATE EXTRAS="${PROJECT_SOURCE_DIR}/build/extras")
  add_test(NAME "unit/${name}" COMMAND unit-${name})
  set_tests_properties("unit/${name}" PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endforeach()

# The fuzzers are always compiled, so that they keep up with the code and the linters see them.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.c)
foreach(source ${fuzzers})
  get_filename_component(name "${source}" NAME_WE)
  if(CUDALD_FUZZ)
    add_executable(fuzz-${name} "${source}")
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz-${name} OBJECT "${source}")
  endif()
  target_link_libraries(fuzz-${name} PRIVATE cudald-lib)
endforeach()
