if(NOT TARGET addon_storm OR NOT TARGET koma_part_reload)
  return()
endif()
koma_test(addons addons.c)
if(TARGET test_addons)
  add_dependencies(test_addons breakout hello addon_qoi addon_scanlines addon_storm)
  target_include_directories(test_addons PRIVATE ${PROJECT_SOURCE_DIR}/examples/breakout/include)
endif()

if(KOMA_INSTALL AND UNIX AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_C_FLAGS MATCHES -fsanitize)
  add_test(NAME addons_installed
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(addons_installed PROPERTIES TIMEOUT 300)
endif()
