# koma_test(NAME source...): a cmocka program, linked as users link.
function(koma_test name)
  if(NOT TARGET deps::cmocka)
    return()
  endif()
  add_executable(test_${name} ${ARGN})
  target_link_libraries(test_${name} PRIVATE koma::koma deps::cmocka)
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests/support)
  target_compile_definitions(test_${name} PRIVATE
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 120)
endfunction()

# koma_sdl_test(NAME source...): one that calls SDL too, through support/sdl_test.h.
function(koma_sdl_test name)
  koma_test(${name} ${ARGN})
  target_include_directories(test_${name} PRIVATE
    ${PROJECT_SOURCE_DIR}/plugins/sdl/sdl${KOMA_SDL_VERSION})
  # An SDL built from source is static, so the shared library has a copy that the test cannot reach.
  if(TARGET koma_sdl)
    set_property(TARGET test_${name} PROPERTY LINK_LIBRARIES koma::static deps::cmocka)
  endif()
  target_link_libraries(test_${name} PRIVATE deps::sdl)
  set_tests_properties(${name} PROPERTIES LABELS sdl)
endfunction()

# Linking for the web is slow, so it has its own selection.
if(EMSCRIPTEN)
  add_subdirectory(web)
else()
  koma_add_folders(.)
endif()
