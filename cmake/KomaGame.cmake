# The functions that a game's CMakeLists.txt calls.
include(${CMAKE_CURRENT_LIST_DIR}/KomaRecordings.cmake)

# koma_add_plugin(NAME source...): a plugin or game that `koma run` loads, built as NAME.so or
# NAME.dll. Files are loaded relative to the folder of the calling CMakeLists.txt.
function(koma_add_plugin name)
  # `koma pack` asks for the game as a program, which looks in lib/ first for every library.
  if("${name}" STREQUAL "${KOMA_PACK}")
    koma_add_executable(${name} ${ARGN})
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
      set_target_properties(${name} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/lib)
      target_link_options(${name} PRIVATE -s LINKER:--disable-new-dtags)
    elseif(WIN32)
      set_target_properties(${name} PROPERTIES WIN32_EXECUTABLE ON) # with no console window
      target_link_options(${name} PRIVATE -s)
    elseif(EMSCRIPTEN)
      set_target_properties(${name} PROPERTIES OUTPUT_NAME game) # as the page names it
      target_link_options(${name} PRIVATE -O2 -sENVIRONMENT=web)
    endif()
    return()
  endif()
  if(EMSCRIPTEN)
    # Nothing can be loaded there, so the game that needs this has to link it.
    add_library(${name} STATIC ${ARGN})
    target_link_libraries(${name} PRIVATE koma::headers)
    return()
  endif()
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE koma::koma)
  set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden)
  # Windows allows no undefined symbols, so no target does. Sanitizers leave some of their own.
  if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_C_FLAGS MATCHES -fsanitize)
    target_link_options(${name} PRIVATE LINKER:--no-undefined)
  endif()
endfunction()

# koma_add_executable(NAME source...): the same game source, with the engine, as one program.
function(koma_add_executable name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE koma::main koma::static)
endfunction()
