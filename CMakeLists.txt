cmake_minimum_required(VERSION 3.21)
project(cudald VERSION 0.3.0 LANGUAGES C
  DESCRIPTION "A linker shim that makes CUDA objects link the way C objects do")

option(CUDALD_WERROR "Treat warnings as errors" OFF)
option(CUDALD_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CUDALD_FUZZ "Build the fuzzers too; needs clang, and implies the sanitizers" OFF)
option(BUILD_TESTING "Register the tests with CTest" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE CUDALD_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
  -Wmissing-prototypes -Wvla -Wundef -Wwrite-strings $<$<BOOL:${CUDALD_WERROR}>:-Werror>)
if(CUDALD_SANITIZE OR CUDALD_FUZZ)
  add_compile_options(-g -fsanitize=address,undefined -fno-sanitize-recover=all
    $<$<BOOL:${CUDALD_FUZZ}>:-fsanitize=fuzzer-no-link>)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/dependencies.cmake)

# The start-up code goes into users' programs, so none of this build's flags apply to it.
set(startup_folder "${PROJECT_SOURCE_DIR}/lib/emit/startup")
set(startup_options -std=c11 -O2 -fPIC -fno-ident -fno-stack-protector)
# The option is the Cpu's protection_option, in lib/target.
include(CheckSymbolExists)
check_symbol_exists(__aarch64__ "" CUDALD_IS_FOR_AARCH64)
set(startup_protection $<IF:$<BOOL:${CUDALD_IS_FOR_AARCH64}>,-mbranch-protection=standard,-fcf-protection>)
file(GLOB startup_sources CONFIGURE_DEPENDS "${startup_folder}/*.c")
foreach(source ${startup_sources})
  get_filename_component(name "${source}" NAME_WE)
  list(APPEND startup_objects "${PROJECT_BINARY_DIR}/${name}.o")
  add_custom_command(OUTPUT "${PROJECT_BINARY_DIR}/${name}.o" DEPENDS "${source}"
    COMMAND "${CMAKE_C_COMPILER}" ${startup_options} ${startup_protection} -Wall -Wextra -Werror
      -c "${source}" -o "${PROJECT_BINARY_DIR}/${name}.o"
    VERBATIM)
endforeach()
list(JOIN startup_options " " startup_options)
set_property(SOURCE lib/emit/device/startup.c PROPERTY OBJECT_DEPENDS ${startup_objects})
set_property(SOURCE lib/emit/device/startup.c PROPERTY COMPILE_DEFINITIONS
  STARTUP_SOURCES="${startup_folder}" STARTUP_OBJECTS="${PROJECT_BINARY_DIR}"
  STARTUP_OPTIONS="${startup_options}")

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS lib/*.c)
list(REMOVE_ITEM library_sources ${startup_sources})
add_library(cudald-lib STATIC ${library_sources})
target_include_directories(cudald-lib PUBLIC lib)
target_link_libraries(cudald-lib PUBLIC ${cudald_dependencies})

file(GLOB shim_sources CONFIGURE_DEPENDS shim/*.c shim/*/*.c)
list(FILTER shim_sources EXCLUDE REGEX "/shim/(catcher|launcher|old_glibc)\\.c$")
add_executable(cudald ${shim_sources})
target_include_directories(cudald PRIVATE shim)
target_link_libraries(cudald PRIVATE cudald-lib)
add_executable(launcher shim/launcher.c)
target_link_options(launcher PRIVATE -s)

# It is loaded into other people's programs, so it has no sanitizer and needs no library.
add_library(catcher MODULE shim/catcher.c)
set(plain -fno-sanitize=all -fno-stack-protector -U_FORTIFY_SOURCE -fno-lto)
target_compile_options(catcher PRIVATE ${plain})
target_link_options(catcher PRIVATE ${plain} -nostdlib -s "LINKER:-z,undefs")
add_dependencies(cudald catcher)

# The sanitizers need to see the calls that this would take over.
if(NOT CUDALD_SANITIZE AND NOT CUDALD_FUZZ)
  add_library(old-glibc OBJECT shim/old_glibc.c)
  target_compile_options(old-glibc PRIVATE -fno-lto)
  target_link_libraries(old-glibc INTERFACE
    "-Wl,--push-state,--no-as-needed,-l:libdl.so.2,-l:libpthread.so.0,-l:libutil.so.1,--pop-state")
  target_link_libraries(cudald PRIVATE old-glibc)
  target_link_libraries(launcher PRIVATE old-glibc)
endif()

include(cmake/install.cmake)
include(cmake/package.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
