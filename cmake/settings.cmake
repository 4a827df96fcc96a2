# Reads the table of settings, and sets three variables for the templates:
#   setting_entries  the entries of the man page
#   setting_forms    NAME=EXAMPLE for each setting, for the completion
#   setting_names    for the CMake package
set(table "${PROJECT_SOURCE_DIR}/shim/settings.def")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${table}")
file(READ "${table}" rest)
set(text "\"([^\"]*)\"")
while(rest MATCHES "\nSETTING\\([a-z_]+, ${text}, [a-z]+, ${text}, ${text},[ \n]+${text}\\)(.*)")
  set(form "${CMAKE_MATCH_1}=${CMAKE_MATCH_2}")
  list(APPEND setting_names "${CMAKE_MATCH_1}")
  set(default "${CMAKE_MATCH_3}")
  set(meaning "${CMAKE_MATCH_4}")
  set(rest "${CMAKE_MATCH_5}")
  string(REGEX REPLACE "=$" "" form "${form}")
  string(APPEND setting_forms " ${form}")
  string(REPLACE "-" "\\-" form "${form}")
  string(APPEND setting_entries ".TP\n.B ${form}\n${meaning}\n")
  if(NOT default STREQUAL "")
    string(APPEND setting_entries "The default is ${default}.\n")
  endif()
endwhile()
string(STRIP "${setting_entries}" setting_entries)
