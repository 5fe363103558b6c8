if(NOT KOMA_DESKTOP)
  return()
endif()
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(koma ${sources})
add_executable(koma::command ALIAS koma)
target_link_libraries(koma PRIVATE koma_editor koma_run koma::koma)
if(TARGET deps::cjson)
  target_link_libraries(koma PRIVATE deps::cjson)
endif()

# What `koma new` copies.
file(GLOB_RECURSE template CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/template/*)
foreach(file IN LISTS template)
  configure_file(${PROJECT_SOURCE_DIR}/${file} ${PROJECT_BINARY_DIR}/share/koma/${file} COPYONLY)
endforeach()
string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" platform)
set_source_files_properties(pack.c PROPERTIES COMPILE_DEFINITIONS
  "KOMA_PLATFORM=\"${platform}\";KOMA_PROGRAM_SUFFIX=\"${CMAKE_EXECUTABLE_SUFFIX}\"")
