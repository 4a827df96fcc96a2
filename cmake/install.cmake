# The build tree is laid out as a prefix, so cudald runs from it as it does when installed.
set_target_properties(cudald PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
# pip unpacks a wheel's data folder into the environment, which so becomes the prefix.
set(top "")
if(SKBUILD)
  set(top "${SKBUILD_DATA_DIR}/")
endif()
install(TARGETS cudald RUNTIME DESTINATION "${top}bin")
set_target_properties(catcher PROPERTIES PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/libexec/cudald>")
install(TARGETS catcher LIBRARY DESTINATION "${top}libexec/cudald")

function(add_names folder target)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
  foreach(name ${ARGN})
    file(CREATE_LINK "${target}" "${PROJECT_BINARY_DIR}/${folder}/${name}" SYMBOLIC)
    if(SKBUILD)
      install(PROGRAMS "$<TARGET_FILE:launcher>" DESTINATION "${top}${folder}" RENAME "${name}")
    else()
      install(FILES "${PROJECT_BINARY_DIR}/${folder}/${name}" DESTINATION "${folder}")
    endif()
  endforeach()
endfunction()

add_names(bin cudald cudald++ ld.cudald)
add_names(libexec/cudald ../../bin/cudald collect2 real-ld ld ld.bfd ld.gold ld.lld ld.mold)
add_names(libexec/cudald/search ../../../bin/cudald collect2 real-ld ld.lld ld.mold
  clang-ld clang-ld.bfd clang-ld.gold)
add_names(libexec/cudald/path ../../../bin/cudald ld)

function(add_data source path)
  configure_file("${source}" "${PROJECT_BINARY_DIR}/${path}" @ONLY)
  get_filename_component(folder "${path}" DIRECTORY)
  install(FILES "${PROJECT_BINARY_DIR}/${path}" DESTINATION "${top}${folder}")
endfunction()

include(cmake/settings.cmake)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

add_data(cmake/toolchain.cmake share/cudald/toolchain.cmake)
add_data(cmake/meson.ini share/cudald/meson.ini)
add_data(cmake/cudald-config.cmake share/cudald/cudald-config.cmake)
add_data("${PROJECT_BINARY_DIR}/version.cmake" share/cudald/cudald-config-version.cmake)
add_data(docs/cudald.1.in share/man/man1/cudald.1)
add_data(scripts/completion.bash share/bash-completion/completions/cudald)
add_data(LICENSE share/doc/cudald/copyright)
install(FILES README.md CHANGELOG.md DESTINATION "${top}share/doc/cudald")
install(DIRECTORY docs examples DESTINATION "${top}share/doc/cudald" PATTERN cudald.1.in EXCLUDE)
