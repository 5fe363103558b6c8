# Each NAME.sh here is a test in a real window; tests/support/window.sh says how to write one.
if(NOT TARGET koma_part_sdl OR NOT KOMA_EXAMPLES OR CMAKE_CROSSCOMPILING OR NOT UNIX)
  return()
endif()
koma_add_plugin(probe probe.c)

file(GLOB scripts CONFIGURE_DEPENDS *.sh)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME window_${name} COMMAND ${CMAKE_COMMAND} -E env
    KOMA=$<TARGET_FILE:koma> KOMA_PROBE=$<TARGET_FILE:probe> sh ${script})
  set_tests_properties(window_${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 120 LABELS sdl)
endforeach()
