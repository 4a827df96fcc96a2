# Links every target of a project through cudald, and leaves its compilers as they are:
#
#   cmake --toolchain PREFIX/share/cudald/toolchain.cmake [-DCUDALD_CHAIN_TOOLCHAIN=own.cmake] ...

if(CUDALD_CHAIN_TOOLCHAIN)
  # As for CMake's own toolchain file, a relative path starts at the build or the source folder.
  foreach(_cudald_base "${CMAKE_BINARY_DIR}" "${CMAKE_SOURCE_DIR}" "$ENV{PWD}")
    if(NOT IS_ABSOLUTE "${CUDALD_CHAIN_TOOLCHAIN}" AND EXISTS "${_cudald_base}/${CUDALD_CHAIN_TOOLCHAIN}")
      set(CUDALD_CHAIN_TOOLCHAIN "${_cudald_base}/${CUDALD_CHAIN_TOOLCHAIN}")
      set(CUDALD_CHAIN_TOOLCHAIN "${CUDALD_CHAIN_TOOLCHAIN}" CACHE FILEPATH
        "The toolchain file that cudald's includes" FORCE)
    endif()
  endforeach()
  include("${CUDALD_CHAIN_TOOLCHAIN}")
  list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CUDALD_CHAIN_TOOLCHAIN)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/cudald-config.cmake")
set_property(GLOBAL PROPERTY _CUDALD_ENABLED ON)
_cudald_schedule()
