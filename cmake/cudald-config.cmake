# find_package(cudald) gives:
#
#   cudald_enable(<target>...)  links those targets through cudald
#   CUDALD_EXECUTABLE           the program
#   CUDALD_LINK_OPTION          the link option that does the same for CUDA and Fortran

get_filename_component(_cudald_prefix "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
set(CUDALD_EXECUTABLE "${_cudald_prefix}/bin/cudald" CACHE INTERNAL "")
# Before CMake 4.1, only C and C++ have a linker launcher.
set(CUDALD_LINK_OPTION
  "$<$<LINK_LANGUAGE:CUDA,Fortran>:$<HOST_LINK:-B${_cudald_prefix}/libexec/cudald>>"
  CACHE INTERNAL "")
unset(_cudald_prefix)

cmake_policy(PUSH)
cmake_policy(VERSION 3.21...4.1)

# The nvcc or the toolkit that a folder of the project compiles with, or nothing.
function(_cudald_compiler folder result)
  get_directory_property(id DIRECTORY "${folder}" DEFINITION CMAKE_CUDA_COMPILER_ID)
  set(variables CMAKE_CUDA_COMPILER_TOOLKIT_ROOT CUDAToolkit_NVCC_EXECUTABLE CUDA_NVCC_EXECUTABLE)
  if(id STREQUAL "NVIDIA")
    list(PREPEND variables CMAKE_CUDA_COMPILER)
  endif()
  foreach(variable IN LISTS variables)
    get_directory_property(path DIRECTORY "${folder}" DEFINITION ${variable})
    if(path)
      break()
    endif()
  endforeach()
  set(${result} "${path}" PARENT_SCOPE)
endfunction()

# What the target's folder has said, as cudald's settings.
function(_cudald_folder_settings target result)
  set(settings)
  get_property(folder TARGET ${target} PROPERTY BINARY_DIR)
  _cudald_compiler("${folder}" compiler)
  if(compiler)
    list(APPEND settings "\"--cudald-compiled-with=${compiler}\"")
  endif()
  # A run path that cudald adds is there in the build tree, and stays when the file is installed.
  get_directory_property(skips_all DIRECTORY "${folder}" DEFINITION CMAKE_SKIP_RPATH)
  get_directory_property(skips_installed DIRECTORY "${folder}" DEFINITION CMAKE_SKIP_INSTALL_RPATH)
  get_property(skips_built TARGET ${target} PROPERTY SKIP_BUILD_RPATH)
  if(skips_all OR skips_installed OR skips_built)
    list(APPEND settings --cudald-rpath=off)
  endif()
  set(${result} ${settings} PARENT_SCOPE)
endfunction()

# What the target has said of its link, as cudald's settings.
function(_cudald_settings target result)
  set(settings)
  get_property(is_test GLOBAL PROPERTY IN_TRY_COMPILE)
  if(NOT is_test)
    _cudald_folder_settings(${target} settings)
  endif()
  get_property(resolves TARGET ${target} PROPERTY CUDA_RESOLVE_DEVICE_SYMBOLS)
  if(NOT "${resolves}" STREQUAL "" AND NOT resolves)
    list(APPEND settings --cudald-device-link=off)
  endif()
  get_property(runtime TARGET ${target} PROPERTY CUDA_RUNTIME_LIBRARY)
  string(TOUPPER "${runtime}" runtime)
  if(runtime STREQUAL "NONE")
    list(APPEND settings --cudald-runtime=none)
  endif()
  set(${result} ${settings} PARENT_SCOPE)
endfunction()

# The target's own RULE_LAUNCH_LINK, or else that of the nearest folder, or else the global one.
function(_cudald_rule_launcher target result)
  get_property(launcher TARGET ${target} PROPERTY RULE_LAUNCH_LINK)
  get_property(folder TARGET ${target} PROPERTY BINARY_DIR)
  while(NOT launcher AND folder)
    get_property(launcher DIRECTORY "${folder}" PROPERTY RULE_LAUNCH_LINK)
    get_property(folder DIRECTORY "${folder}" PROPERTY PARENT_DIRECTORY)
  endwhile()
  if(NOT launcher)
    get_property(launcher GLOBAL PROPERTY RULE_LAUNCH_LINK)
  endif()
  set(${result} "${launcher}" PARENT_SCOPE)
endfunction()

function(_cudald_hook target)
  get_property(type TARGET ${target} PROPERTY TYPE)
  if(NOT type MATCHES "^(EXECUTABLE|SHARED_LIBRARY|MODULE_LIBRARY)$")
    return()
  endif()
  _cudald_settings(${target} settings)
  _cudald_rule_launcher(${target} rule_launcher)
  list(JOIN settings " " settings)
  set(run "\"${CUDALD_EXECUTABLE}\" --run ${settings}")
  # A rule launcher may look at the compiler's place in the command and put another there, such as
  # nvcc. So cudald goes before it, and the command stays as it is.
  if(rule_launcher)
    set_property(TARGET ${target} PROPERTY RULE_LAUNCH_LINK "${run} env ${rule_launcher}")
    return()
  endif()
  # It is also the only place for settings that every language has.
  if(settings)
    set_property(TARGET ${target} PROPERTY RULE_LAUNCH_LINK "${run}")
  endif()
  foreach(language C CXX)
    get_property(launcher TARGET ${target} PROPERTY ${language}_LINKER_LAUNCHER)
    list(REMOVE_ITEM launcher "${CUDALD_EXECUTABLE}")
    set_property(TARGET ${target} PROPERTY ${language}_LINKER_LAUNCHER "${CUDALD_EXECUTABLE}" ${launcher})
  endforeach()
  # CMake learns a compiler's own folders from test links, and -B would add one.
  get_property(is_test GLOBAL PROPERTY IN_TRY_COMPILE)
  if(NOT is_test)
    set_property(TARGET ${target} APPEND PROPERTY LINK_OPTIONS "${CUDALD_LINK_OPTION}")
  endif()
endfunction()

function(_cudald_hook_folder folder)
  get_property(everything GLOBAL PROPERTY _CUDALD_ENABLED)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(is_enabled TARGET ${target} PROPERTY _CUDALD_ENABLED)
    if(everything OR is_enabled)
      _cudald_hook(${target})
    endif()
  endforeach()
  get_property(folders DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(inner IN LISTS folders)
    _cudald_hook_folder("${inner}")
  endforeach()
endfunction()

# The project's own deferred calls may add targets, so this goes to the back of the queue once more.
function(_cudald_hook_last)
  cmake_language(DEFER CALL _cudald_hook_folder "${CMAKE_SOURCE_DIR}")
endfunction()

# A target's properties are settled only when the whole project has been read.
function(_cudald_schedule)
  get_property(is_scheduled GLOBAL PROPERTY _CUDALD_SCHEDULED)
  get_property(role GLOBAL PROPERTY CMAKE_ROLE)
  if(role STREQUAL "PROJECT" AND NOT is_scheduled)
    set_property(GLOBAL PROPERTY _CUDALD_SCHEDULED ON)
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _cudald_hook_last)
  endif()
endfunction()

function(cudald_enable)
  set_property(TARGET ${ARGN} PROPERTY _CUDALD_ENABLED ON)
  _cudald_schedule()
endfunction()

cmake_policy(POP)
