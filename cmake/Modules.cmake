# How the parts of libkoma are declared, and then linked into the shared and the static library.

# Adds each folder below `parent` that has a CMakeLists.txt.
function(koma_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# koma_module(NAME SOURCES file... [LIBRARIES target...]): one part of libkoma.
function(koma_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_library(koma_part_${name} OBJECT ${arg_SOURCES})
  target_link_libraries(koma_part_${name} PRIVATE koma_api ${arg_LIBRARIES})
  target_compile_definitions(koma_part_${name} PRIVATE KOMA_BUILDING_LIBRARY)
  if(KOMA_SYSTEM STREQUAL linux)
    target_compile_options(koma_part_${name} PRIVATE -fno-semantic-interposition)
  endif()
  set_property(GLOBAL APPEND PROPERTY KOMA_OBJECTS $<TARGET_OBJECTS:koma_part_${name}>)
  set_property(GLOBAL APPEND PROPERTY KOMA_LIBRARIES ${arg_LIBRARIES})
endfunction()

# koma_builtin(NAME [BARE] SOURCES file... [LIBRARIES target...]): a built-in plugin, which defines
# koma_NAME_plugin(). BARE ones need no OS. A plugin whose libraries this target lacks is left out.
function(koma_builtin name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "BARE" "" "SOURCES;LIBRARIES")
  koma_refuse_private_includes(${name})
  if(NOT KOMA_HOSTED AND NOT arg_BARE)
    return()
  endif()
  foreach(library IN LISTS arg_LIBRARIES)
    if(library MATCHES "^deps::" AND NOT TARGET ${library})
      message(STATUS "Leaving out the ${name} plugin: no ${library}")
      return()
    endif()
  endforeach()
  koma_module(${name} SOURCES ${arg_SOURCES} LIBRARIES ${arg_LIBRARIES})

  set(line "KOMA_BUILTIN(${name})\n")
  foreach(source IN LISTS arg_SOURCES)
    file(STRINGS ${source} flags REGEX "\\.flags = .*KOMA_PLUGIN_DEVELOPMENT")
    if(flags)
      set(line "#ifndef KOMA_RELEASED\nKOMA_BUILTIN(${name})\n#endif\n")
    endif()
  endforeach()
  set_property(GLOBAL APPEND_STRING PROPERTY KOMA_BUILTINS "${line}")
endfunction()

# A plugin's include path holds only the public headers. This closes the way round it.
function(koma_refuse_private_includes name)
  file(GLOB_RECURSE files *.c *.h)
  foreach(file IN LISTS files)
    file(STRINGS ${file} climbs REGEX "^#include +[\"<]\\.\\./")
    if(climbs)
      message(FATAL_ERROR "${file}: the ${name} plugin reaches past the public headers: ${climbs}")
    endif()
  endforeach()
endfunction()

function(koma_link_libraries)
  get_property(objects GLOBAL PROPERTY KOMA_OBJECTS)
  get_property(libraries GLOBAL PROPERTY KOMA_LIBRARIES)
  get_property(builtins GLOBAL PROPERTY KOMA_BUILTINS)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/builtins.h CONTENT "@builtins@" @ONLY)

  add_library(koma_static STATIC ${objects})
  set_target_properties(koma_static PROPERTIES OUTPUT_NAME koma)
  target_link_libraries(koma_static PUBLIC koma_api PRIVATE ${libraries})
  add_library(koma::static ALIAS koma_static)
  if(NOT KOMA_DESKTOP)
    add_library(koma::koma ALIAS koma_static)
    return()
  endif()

  add_library(koma_shared SHARED ${objects})
  set_target_properties(koma_shared PROPERTIES
    OUTPUT_NAME koma VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  target_link_libraries(koma_shared PUBLIC koma_api PRIVATE ${libraries})
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_link_options(koma_shared PRIVATE LINKER:-Bsymbolic-functions
      LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
  endif()
  add_library(koma::koma ALIAS koma_shared)
endfunction()

# koma_example(NAME source...): a plugin that `koma run NAME` finds, with the calling folder's files
# as its assets.
function(koma_example name)
  if(NOT KOMA_HOSTED)
    return()
  endif()
  koma_add_plugin(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${komaloop_BINARY_DIR}/lib/koma)
  set_property(GLOBAL APPEND PROPERTY KOMA_BUNDLED ${name})
  file(MAKE_DIRECTORY ${komaloop_BINARY_DIR}/share/koma/examples)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${komaloop_BINARY_DIR}/share/koma/examples/${name}
    SYMBOLIC COPY_ON_ERROR)
endfunction()
