# All are linked statically. libbfd's ABI changes with each binutils release, and an installed
# cudald should survive an upgrade and run when it is copied to another machine.
set(cudald_dependencies)
foreach(name bfd sframe iberty json-c xxhash lz4 zstd z)
  find_library(CUDALD_LIB_${name} "lib${name}.a")
  if(CUDALD_LIB_${name})
    list(APPEND cudald_dependencies "${CUDALD_LIB_${name}}")
  elseif(NOT name STREQUAL "sframe") # libbfd needs it only from binutils 2.40
    message(FATAL_ERROR "lib${name}.a was not found. scripts/setup installs what is needed.")
  endif()
endforeach()
list(APPEND cudald_dependencies ${CMAKE_DL_LIBS} util) # both are part of libc from glibc 2.34
