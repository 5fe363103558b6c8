if(NOT WIN32 OR NOT TARGET koma_part_sdl)
  return()
endif()
koma_test(windows windows.c)
set_tests_properties(windows PROPERTIES RESOURCE_LOCK display)

# Each NAME.sh here plays in a window under Wine, as those in tests/window do on Linux.
if(NOT CMAKE_CROSSCOMPILING)
  return()
endif()
koma_add_plugin(probe ../window/probe.c)
file(GENERATE OUTPUT koma CONTENT "#!/bin/sh
unset SDL_VIDEODRIVER
exec wine '$<TARGET_FILE:koma>' \"$@\"
" FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)

file(GLOB scripts CONFIGURE_DEPENDS *.sh)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME windows_${name} COMMAND ${CMAKE_COMMAND} -E env
    KOMA=${CMAKE_CURRENT_BINARY_DIR}/koma KOMA_PROBE=$<TARGET_FILE:probe> sh ${script})
  set_tests_properties(windows_${name} PROPERTIES TIMEOUT 120 RESOURCE_LOCK display)
endforeach()
