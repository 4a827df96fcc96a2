# All are linked statically. libbfd's ABI changes with each binutils release, and an installed
# cudald should survive an upgrade and run when it is copied to another machine.
set(cudald_dependencies)
set(missing_files)
set(missing_packages)

# need(PACKAGE HEADER LIBRARY) finds what one of Debian's packages has. LIBRARY may be "".
macro(need package header name)
  find_path(CUDALD_HEADER_${package} "${header}")
  if(CUDALD_HEADER_${package})
    include_directories(SYSTEM "${CUDALD_HEADER_${package}}")
  else()
    list(APPEND missing_files "${header}")
    list(APPEND missing_packages ${package})
  endif()
  if(NOT "${name}" STREQUAL "")
    find_library(CUDALD_LIB_${name} "lib${name}.a")
    if(CUDALD_LIB_${name})
      list(APPEND cudald_dependencies "${CUDALD_LIB_${name}}")
    else()
      list(APPEND missing_files "lib${name}.a")
      list(APPEND missing_packages ${package})
    endif()
  endif()
endmacro()

need(binutils-dev bfd.h bfd)
find_library(CUDALD_LIB_sframe libsframe.a) # libbfd needs it only from binutils 2.40
if(CUDALD_LIB_sframe)
  list(APPEND cudald_dependencies "${CUDALD_LIB_sframe}")
endif()
need(libiberty-dev libiberty/libiberty.h iberty)
need(libjson-c-dev json-c/json.h json-c)
need(libunistring-dev unistr.h unistring)
need(libxxhash-dev xxhash.h xxhash)
need(liblz4-dev lz4.h lz4)
need(libzstd-dev zstd.h zstd)
need(libminizip-dev minizip/unzip.h minizip)
need(nettle-dev nettle/sha2.h nettle)
need(zlib1g-dev zlib.h z)
need(uthash-dev uthash.h "")

if(missing_packages)
  list(REMOVE_DUPLICATES missing_packages)
  list(JOIN missing_files ", " missing_files)
  list(JOIN missing_packages " " missing_packages)
  message(FATAL_ERROR "cudald cannot be built without ${missing_files}.\n"
    "On Debian or Ubuntu, run:\n  sudo apt-get install ${missing_packages}\n"
    "Or install a cudald wheel from another machine, which needs none of these.")
endif()
list(APPEND cudald_dependencies ${CMAKE_DL_LIBS} pthread util) # all are part of libc from glibc 2.34
